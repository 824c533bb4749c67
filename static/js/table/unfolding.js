/** @import { MatchEvent } from "../live/protocol.js" */
/** @import { Store } from "../live/store.js" */
import { html } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { SCORE_MS } from "../live/pacer.js";
import { cardName } from "./cards.js";
import { placeName } from "./places.js";

/** Shows a scoring place by place. It only changes what is drawn: the match goes on underneath. */
export class Unfolding {
  /** @type {MatchEvent[]} The place on show, then those to come. */
  #queue = [];
  #timer = 0;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /** @returns {MatchEvent | undefined} */
  get current() {
    return this.#queue[0];
  }

  /** @param {string} place Its scoring, if that is on show or still to come. */
  ahead(place) {
    return this.#queue.find((event) => event.place === place);
  }

  /** @param {number} seat The points in its score that have not been shown yet. */
  unpaid(seat) {
    return this.#queue.slice(1).reduce((sum, event) => sum + event.points[seat], 0);
  }

  /** @param {MatchEvent[]} events */
  add(events) {
    const idle = !this.current;
    this.#queue.push(...events.filter((event) => event.type === "score" && event.counts.some(Boolean)));
    if (idle) this.#wait();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#queue = [];
  }

  banner() {
    if (!this.current) return "";
    const { card, place } = this.current;
    const skip = () => {
      this.store.catchUp();
      this.store.changed();
      // After the drawing that is due, which may have brought more to unfold.
      queueMicrotask(() => {
        this.stop();
        this.store.changed();
      });
    };
    return html`<div class="scoring">
      <p><small>${card ? cardName(card) : t("log.scoring")}</small>${placeName(place)}</p>
      <button type="button" class="button" data-command="skip-scoring" @click=${skip}>${t("table.skip")}</button>
    </div>`;
  }

  #wait() {
    if (!this.current) return;
    this.#timer = window.setTimeout(() => {
      this.#queue.shift();
      this.#wait();
      this.store.changed();
    }, SCORE_MS);
  }
}
