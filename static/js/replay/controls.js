// The replay's bar, and the keys that do the same.

/** @import { ReplayStore } from "./replay-store.js" */
/** @import { Timeline, Unit } from "./timeline.js" */
import { guard, html, live } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { powerStrip } from "../table/hand.js";
import { nameOf, shapeOf } from "../table/owners.js";
import { outcome } from "../table/question.js";
import { caption } from "./caption.js";
import { has, UNITS } from "./timeline.js";

const SIGNS = {
  first: "M6 5v14M19 5 9 12l10 7Z",
  back: "M15 5l-7 7 7 7",
  play: "M7 4.5v15l12-7.5Z",
  pause: "M7 5h3v14H7Zm7 0h3v14h-3Z",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M5 5l10 7-10 7Z",
};

/**
 * @param {ReplayStore} store
 * @param {unknown} [extra] shown beside the caption
 */
export function controls(store, extra) {
  const { timeline, index, position, unit } = store;
  const { view, at } = position;
  const where = t("replay.where", { round: view.round, move: at, moves: timeline.final.at });
  const [atFirst, atLast] = [index === 0, index === timeline.last];
  /** @param {{currentTarget: HTMLInputElement}} event */
  const slide = (event) => store.seek(event.currentTarget.valueAsNumber);
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const choose = (event) => store.stepBy(/** @type {Unit} */ (event.currentTarget.value));
  return html`<div class="replay-bar">
    <div class="replay-caption">
      <h2 aria-live=${store.playing ? "off" : "polite"}>${view.status === "playing" ? where : outcome(view)}</h2>
      <p>${caption(position)}</p>
    </div>
    <div class="replay-extra">${extra ?? hand(store)}</div>
    <div class="replay-track">
      ${guard([timeline], () => rounds(timeline))}
      <input type="range" min="0" max=${timeline.last} .value=${live(String(index))} @input=${slide}
        aria-label=${t("replay.position")} aria-valuetext=${where} />
    </div>
    <div class="replay-buttons">
      ${button("first", () => store.seek(0), atFirst)}
      ${button("back", () => store.step(-1), atFirst)}
      ${button(store.playing ? "pause" : "play", () => store.togglePlay(), false)}
      ${button("forward", () => store.step(1), atLast)}
      ${button("last", () => store.seek(timeline.last), atLast)}
      <select aria-label=${t("replay.step_by")} title=${t("replay.step_by")} @change=${choose}>
        ${UNITS.map((each) => html`<option value=${each} .selected=${live(each === unit)}>${t(`replay.unit.${each}`)}</option>`)}
      </select>
    </div>
  </div>`;
}

/** @type {(name: keyof typeof SIGNS, action: () => void, spent: boolean) => unknown} It keeps the focus when spent. */
const button = (name, action, spent) =>
  html`<button type="button" class="button" data-step=${name} aria-disabled=${spent} @click=${() => spent || action()}
    aria-label=${t(`replay.button.${name}`)} title=${t(`replay.button.${name}`)}>
    <svg class="sign" viewBox="0 0 24 24" aria-hidden="true"><path d=${SIGNS[name]} /></svg>
  </button>`;

/** @param {Timeline} timeline The rounds' numbers, under the slider. */
const rounds = ({ positions, last }) =>
  html`<div class="replay-rounds" aria-hidden="true">
    ${positions.map((position, index) =>
      has(position, "round")
        ? html`<span .style=${`left:${(100 * index) / (last || 1)}%`}>${position.view.round}</span>`
        : "",
    )}
  </div>`;

/** @param {ReplayStore} store The hand of whoever decides next, once hands are no secret. */
function hand({ position: { view } }) {
  const seat = view.turn ?? view.asked?.seats[0];
  if (!view.hands || seat === undefined) return "";
  const label = t("replay.hand_of", { name: nameOf(view, seat) });
  return html`<div class="replay-hand"><p>${shapeOf(view, seat)} ${label}</p>${powerStrip(view.hands[seat], label)}</div>`;
}

/**
 * @param {ReplayStore} store
 * @param {AbortSignal} signal
 */
export function listenToKeys(store, signal) {
  /** @type {Record<string, (event: KeyboardEvent) => void>} */
  const actions = {
    ArrowLeft: (event) => store.step(-1, event.shiftKey ? "turn" : store.unit),
    ArrowRight: (event) => store.step(1, event.shiftKey ? "turn" : store.unit),
    PageUp: () => store.step(-1, "round"),
    PageDown: () => store.step(1, "round"),
    Home: () => store.seek(0),
    End: () => store.seek(store.timeline.last),
    " ": (event) => event.repeat || store.togglePlay(),
    ...Object.fromEntries(UNITS.map((unit, index) => [index + 1, () => store.stepBy(unit)])),
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const taken = target instanceof Element && target.closest(usersOf(key));
    if (!Object.hasOwn(actions, key) || taken || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    actions[key](event);
  };
  /** @param {MouseEvent} event Whoever clicks a tab or a graph still expects the keys to step. */
  const onClick = ({ detail }) => {
    const focused = /** @type {HTMLElement | null} */ (
      document.querySelector(":is([role=tab], .tab-panel):focus")
    );
    if (detail > 0) focused?.blur();
  };
  document.addEventListener("keydown", onKey, { signal });
  document.addEventListener("click", onClick, { signal });
}

/** @param {string} key The elements that need it for themselves. */
function usersOf(key) {
  if (key === " ") return "dialog, [popover], button, select, .tab-panel";
  return `dialog, [popover], ${key.startsWith("Arrow") ? "[role=tablist]" : ".tab-panel:focus"}`;
}
