/** @import { Decision } from "./decision.js" */
/** @import { QuickClicks } from "./quick-clicks.js" */

const DOUBLE_CLICK_MS = 450;
const DOUBLE_TAP_MS = 280;
const DOUBLE_TAP_PX = 24;
const ANSWERS = "[data-area], [data-place], [data-card], [data-move], [data-hold], [data-command]";

/**
 * Lets one gesture give one answer: the second half of a double click or tap, and a held key, do nothing.
 * A touch that scrolls or pinches needs no guard, as the table listens to clicks alone.
 * @param {HTMLElement} root
 * @param {QuickClicks} quickClicks
 * @param {AbortSignal} signal
 */
export function guardGestures(root, quickClicks, signal) {
  /** @type {MouseEvent | null} */
  let last = null;
  let clicks = 0;
  let touched = false;
  /** @type {(event: MouseEvent, before: MouseEvent) => boolean} */
  const repeats = (event, before) => {
    const gap = event.timeStamp - before.timeStamp;
    if (event.detail > 1) return gap < DOUBLE_CLICK_MS;
    // Safari counts no taps.
    const distance = Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
    return touched && event.detail === 1 && gap < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
  };
  /** @param {Event} event */
  const isAnswer = ({ target }) => target instanceof Element && target.closest(ANSWERS);
  const first = { capture: true, signal };
  root.addEventListener(
    "pointerdown",
    ({ pointerType }) => {
      touched = pointerType === "touch";
    },
    first,
  );
  root.addEventListener(
    "keydown",
    (event) => {
      if (event.repeat && event.key === "Enter" && isAnswer(event)) event.preventDefault();
    },
    first,
  );
  root.addEventListener(
    "click",
    (event) => {
      if (!isAnswer(event)) return;
      if (last && repeats(event, last)) {
        event.stopPropagation();
        clicks += 1;
        if (quickClicks.repeat(clicks)) last = event;
      } else {
        [last, clicks] = [event, 1];
        quickClicks.begin();
      }
    },
    first,
  );
}

/**
 * The arrow keys go through what is lit; Escape cancels; U or Ctrl+Z undoes.
 * @param {HTMLElement} root
 * @param {Decision} decision
 * @param {AbortSignal} signal
 */
export function listenToKeys(root, decision, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const elsewhere =
      event.target instanceof Element &&
      event.target.closest("input, textarea, select, dialog, [popover], [role=tablist]");
    if (elsewhere || event.altKey || root.hidden) return;
    const command = event.ctrlKey || event.metaKey;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && decision.prompt && !command) {
      const lit = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".lit")]);
      const at = lit.indexOf(/** @type {HTMLElement} */ (document.activeElement));
      lit.at((at < 0 && step < 0 ? -1 : at + step) % lit.length)?.focus();
    } else if (event.key === "Escape") decision.cancel();
    else if (event.key === (command ? "z" : "u") && !event.repeat) decision.undo();
    else return;
    event.preventDefault();
  };
  document.addEventListener("keydown", onKey, { signal });
}

/** @param {Event} event A mouse or the keyboard comes to rest on a thing; a finger goes straight on to a click. */
export const lingers = (event) =>
  event instanceof PointerEvent
    ? event.pointerType !== "touch"
    : event.target instanceof Element && event.target.matches(":focus-visible");
