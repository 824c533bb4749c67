/** @import { Update } from "./protocol.js" */

const MOVE_MS = 650;
/** How long one place of a scoring stays on show. */
export const SCORE_MS = 1300;

/** Holds a bot's updates back, in order, so that a person can follow them. The server never waits. */
export class Pacer {
  /** @type {Update[]} */
  #queue = [];
  #readyAt = 0;
  #timer = 0;

  /**
   * @param {(update: Update) => void} show
   * @param {(update: Update) => boolean} isBots
   */
  constructor(show, isBots) {
    this.show = show;
    this.isBots = isBots;
  }

  get behind() {
    return this.#queue.length > 0;
  }

  /** @param {Update} update */
  add(update) {
    this.#queue.push(update);
    this.#advance();
  }

  /** Shows all that is held, at once. */
  flush() {
    while (this.behind) this.#showNext();
    this.#readyAt = 0;
  }

  clear() {
    this.#queue = [];
  }

  #advance() {
    clearTimeout(this.#timer);
    while (this.behind) {
      const wait = this.#readyAt - performance.now();
      if (wait > 0 && !document.hidden && this.isBots(this.#queue[0])) {
        this.#timer = window.setTimeout(() => this.#advance(), wait);
        return;
      }
      this.#showNext();
    }
  }

  #showNext() {
    const update = /** @type {Update} */ (this.#queue.shift());
    const scored = update.events.filter((event) => event.type === "score").length;
    const unfolds = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#readyAt = performance.now() + MOVE_MS + (unfolds ? scored * SCORE_MS : 0);
    this.show(update);
  }
}
