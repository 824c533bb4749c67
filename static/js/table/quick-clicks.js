/** @import { Decision } from "./decision.js" */

/**
 * Placements and undos, which people make faster than the server answers: they wait here for their turn.
 * Two clicks in quick succession may be a double click, and count once. A third shows that each was meant.
 */
export class QuickClicks {
  /** @type {{possible: () => boolean, act: () => void} | null} What the latest click did, if it can be repeated. */
  #latest = null;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Decision} decision */
  constructor(decision) {
    this.decision = decision;
  }

  /** A click has come that repeats no other. */
  begin() {
    this.#latest = null;
  }

  /**
   * @param {string} move a placement
   * @returns {boolean} whether it has to wait for an earlier one
   */
  place(move) {
    const { decision } = this;
    const kind = decision.prompt?.kind;
    // Never across a change of question: a card's extra placements end where its ordinary ones begin.
    const possible = () => decision.prompt?.kind === kind && decision.offers(move);
    this.#latest = { possible, act: () => decision.play(move) };
    const waits = decision.busy && Boolean(decision.chosen?.startsWith("place "));
    if (waits) this.#queue();
    return waits;
  }

  undo() {
    const { decision } = this;
    this.#latest = { possible: () => decision.canUndo, act: () => decision.undo() };
  }

  /**
   * @param {number} clicks how many have now come in quick succession, from 2
   * @returns {boolean} whether the first of them can be repeated
   */
  repeat(clicks) {
    if (!this.#latest) return false;
    if (clicks === 2) this.#queue(() => this.decision.refuse([], "double_click"));
    else this.#queue();
    if (clicks === 3) this.#queue();
    this.decision.store.changed();
    return true;
  }

  /** Goes on with what is waiting, as far as the server has answered. */
  resume() {
    const { decision } = this;
    const { connection, rejection } = decision.store;
    if (connection !== "open" || rejection || decision.confirming) this.#waiting = [];
    while (!decision.busy && !decision.confirming && this.#waiting.length > 0) this.#waiting.shift()?.();
  }

  /** @param {(() => void) | undefined} step done in its turn, if the latest click is still possible then */
  #queue(step = this.#latest?.act) {
    const latest = this.#latest;
    this.#waiting.push(() => latest?.possible() && step?.());
  }
}
