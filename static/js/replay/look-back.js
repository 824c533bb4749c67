// Looking back in a live match. The room stays connected meanwhile, and says when the turn comes round.

/** @import { Store } from "../live/store.js" */
import { Refusal } from "../lib/api.js";
import { html } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { ReplayStore } from "./replay-store.js";
import { Timeline } from "./timeline.js";
import { movesInAddress, showReplay } from "./viewer.js";

// The server builds the whole replay each time, so a fast match is not followed move by move.
const REFRESH_MS = 2500;

/** @type {HTMLLinkElement | undefined} */
let styles;

/** @param {Store} live Resolves when the reader is back in the present. */
export async function lookBack(live) {
  const room = /** @type {HTMLElement} */ (document.getElementById("room"));
  const { seq } = live;
  const [timeline] = await Promise.all([Timeline.load(live.matchId), loadStyles(room)]);
  const moves = movesInAddress();
  if (timeline.ended) return location.replace(`m/${live.matchId}/replay?move=${moves ?? timeline.final.at}`);
  if (!timeline.begun) return;
  const index = moves === null ? timeline.next(timeline.last, -1, "move") : timeline.indexAt(moves);
  const store = new ReplayStore(live.matchId, timeline, index);
  // An entry of its own, so that the browser's Back returns to the present.
  if (moves === null) history.pushState("looking back", "", `${location.pathname}?move=${store.position.at}`);

  // Swapped, not just hidden: both tables use the same ids.
  const root = /** @type {HTMLElement} */ (room.cloneNode(false));
  room.hidden = true;
  room.replaceWith(root);
  const closing = new AbortController();
  const { signal } = closing;
  const leave = () => {
    if (signal.aborted) return;
    closing.abort();
    if (history.state === "looking back") history.back();
    else history.replaceState(null, "", location.pathname);
  };
  showReplay(root, store, { extra: () => present(live, leave), signal });
  follow(live, store, seq, signal);
  addEventListener("popstate", () => movesInAddress() === null && closing.abort(), { signal });
  addEventListener("keydown", (event) => isEscape(event) && leave(), { signal });
  scrollTo({ top: 0 });
  focus(root, '[data-step="back"]');

  await new Promise((resolve) => signal.addEventListener("abort", resolve));
  room.hidden = false;
  root.replaceWith(room);
  live.catchUp();
  live.changed();
  focus(room, ".question");
}

/** @type {(live: Store, leave: () => void) => unknown} */
function present({ you, view }, leave) {
  const over = view !== null && view.status !== "playing";
  const news = you?.prompt ? t("replay.your_turn") : over ? t("replay.over") : "";
  return html`<button type="button" class="button present ${news ? "gold" : "primary"}" @click=${leave}>
      <span><small>${news}</small>${t("replay.to_present")}</span>
    </button>
    <p class="visually-hidden" role="alert">${news}</p>`;
}

/**
 * Keeps the timeline up with the match.
 * @param {Store} live
 * @param {ReplayStore} store
 * @param {number} seq how far the match was when the timeline was asked for
 * @param {AbortSignal} signal
 */
function follow(live, store, seq, signal) {
  let loaded = seq;
  const refresh = async () => {
    const wanted = live.seq;
    if (wanted === loaded || document.hidden || live.connection !== "open") return;
    try {
      const timeline = await Timeline.load(live.matchId);
      if (!signal.aborted) store.extend(timeline);
      loaded = wanted;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  };
  const timer = setInterval(refresh, REFRESH_MS);
  const unsubscribe = live.subscribe(() => {
    store.connection = live.connection;
    store.changed();
  });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    unsubscribe();
  });
}

/** @param {HTMLElement} room */
function loadStyles({ dataset }) {
  if (styles?.sheet) return;
  styles?.remove();
  const link = document.head.appendChild(document.createElement("link"));
  styles = Object.assign(link, { rel: "stylesheet", href: `static/${dataset.version}/css/replay*.css` });
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      reject(new Refusal({}));
    };
  });
}

/** @param {KeyboardEvent} event Unless it closes a dialog or the menu. */
const isEscape = (event) => event.key === "Escape" && !document.querySelector("dialog[open], :popover-open");

/** @type {(root: HTMLElement, selector: string) => void} */
const focus = (root, selector) =>
  /** @type {HTMLElement | null} */ (root.querySelector(selector))?.focus({ preventScroll: true });
