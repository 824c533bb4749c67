/** @import { ChatLine, ClientMessage, Hint, MatchEvent, Presence, Preview, Rejection, View, You } from "./protocol.js" */
/** @import { ConnectionState } from "./connection.js" */

// A window that is hidden or covered meanwhile paints nothing.
const LONGEST_WAIT_MS = 100;

/** A message posted during a frame arrives once that frame is painted. */
const nextPaint = () =>
  new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(port1.close());
    requestAnimationFrame(() => port2.postMessage(null));
    setTimeout(done, LONGEST_WAIT_MS);
  });

/** All that the table draws. On its own it shows a position; `LiveStore` keeps it in step with a room. */
export class Store {
  seq = 0;
  /** @type {View | null} Null until the first snapshot. */
  view = null;
  /** @type {You | null} Null for a spectator. */
  you = null;
  /** @type {MatchEvent[]} Replaced, never changed in place. */
  events = [];
  /** @type {Preview | null} Always for the open prompt. */
  preview = null;
  /** @type {Hint | null} */
  hint = null;
  /** @type {Presence | null} */
  presence = null;
  /** @type {ChatLine[]} */
  chat = [];
  /** @type {ChatLine | undefined} The latest line that came as it was written, and not with the history. */
  justSaid;
  /** @type {ConnectionState} */
  connection = "open";
  /** @type {Rejection | null} The last refusal, until the next message is sent. */
  rejection = null;
  /** @type {ClientMessage | null} The move or undo that the server has not answered yet. */
  pending = null;
  /** Whether a hint was asked for and has not come yet. */
  hinting = false;
  /** Whether a bot's moves are waiting to be shown. */
  behind = false;

  /** @type {Set<() => void>} */
  #listeners = new Set();
  #due = false;
  /** @type {Promise<unknown>} */
  #painted = Promise.resolve();

  /** @param {string} matchId */
  constructor(matchId) {
    this.matchId = matchId;
  }

  /**
   * @param {() => void} listener
   * @returns {() => void} ends the subscription
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Tells the listeners once, however often it is called before they run. */
  changed() {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      for (const listener of this.#listeners) listener();
      if (!document.hidden) this.#painted = nextPaint();
    });
  }

  /** For the server's messages: a quick answer to a tap must not hold back the frame that shows the tap. */
  changedAfterPaint() {
    this.#painted.then(() => this.changed());
  }

  /**
   * @param {ClientMessage} _message
   * @returns {boolean} whether it was sent
   */
  send(_message) {
    return false;
  }

  /** Connects again, as is needed after taking or claiming a seat. */
  reconnect() {}

  /** Shows at once the moves that are being paced. */
  catchUp() {}
}
