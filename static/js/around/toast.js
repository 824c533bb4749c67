// A line at the top of the page that blocks nothing, and requests that report their refusal in it.

import { Refusal } from "../lib/api.js";
import { html, nothing, render } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { icon } from "./icons.js";

const shelf = document.body.appendChild(document.createElement("div"));
shelf.className = "toast-shelf";
shelf.role = "status";
/** @type {object | null} */
let showing = null;

/**
 * @param {string} text
 * @param {{action?: string, onAction?: () => void, onClose?: () => void, seconds?: number}} options
 * @returns {() => void} takes the toast away, unless another has replaced it
 */
export function toast(text, { action, onAction, onClose, seconds = 8 } = {}) {
  const mine = {};
  const dismiss = () => showing === mine && render(nothing, shelf);
  /** @param {(() => void) | undefined} then */
  const closeAnd = (then) => () => {
    dismiss();
    then?.();
  };
  showing = mine;
  render(
    html`<div class="room-toast paper">
      <p>${text}</p>
      ${action ? html`<button class="button" @click=${closeAnd(onAction)}>${action}</button>` : nothing}
      <button class="button quiet" aria-label=${t("site.close")} @click=${closeAnd(onClose)}>
        ${icon("close")}
      </button>
    </div>`,
    shelf,
  );
  setTimeout(dismiss, seconds * 1000);
  return dismiss;
}

/** @param {unknown} error */
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message);
}

let waiting = false;

/**
 * A click handler that makes a request. A double click, or a click while one is under way, does nothing.
 * @param {() => Promise<unknown>} request
 */
export const onceAtATime = (request) => async (/** @type {MouseEvent} */ event) => {
  if (waiting || event.detail > 1) return;
  waiting = true;
  await request()
    .finally(() => {
      waiting = false;
    })
    .catch(showRefusal);
};
