/** @import { ClientMessage, ServerMessage } from "./protocol.js" */

/** @typedef {"connecting" | "open" | "lost" | "limited" | "gone"} ConnectionState */

const QUIET_MS = 4000;
const QUIET_HIDDEN_MS = 30_000;
const ANSWER_MS = 3000;
const HANDSHAKE_MS = 8000;
const FIRST_RETRY_MS = 300;
const LAST_RETRY_MS = 8000;
/** @type {Record<number, ConnectionState>} */
const CLOSE_CODES = { 4404: "gone", 4429: "limited" };

/** A socket that notices when it has died, and comes back by itself. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #awaitingAnswer = false;
  // There is always one next step: a ping, giving up on an answer, or a retry.
  #timer = 0;

  /**
   * @param {URL} url
   * @param {(message: ServerMessage) => void} onMessage
   * @param {(state: ConnectionState) => void} onDown
   */
  constructor(url, onMessage, onDown) {
    this.url = url;
    this.onMessage = onMessage;
    this.onDown = onDown;
    addEventListener("online", () => this.open());
    addEventListener("offline", () => this.#ping());
    // An open socket would keep the page out of the back button's cache.
    addEventListener("pagehide", () => this.close());
    addEventListener("pageshow", (event) => event.persisted && this.#fail("lost"));
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  open() {
    this.close();
    const socket = new WebSocket(this.url);
    socket.onmessage = (frame) => this.#receive(JSON.parse(frame.data));
    socket.onclose = (event) => this.#fail(CLOSE_CODES[event.code] ?? "lost");
    this.#socket = socket;
    this.#after(HANDSHAKE_MS, () => this.#fail("lost"));
  }

  /**
   * @param {ClientMessage} message
   * @returns {boolean} whether it left; nothing is queued, since a late move may no longer be wanted
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    if (!this.#awaitingAnswer) this.#after(ANSWER_MS / 3, () => this.#ping());
    return true;
  }

  #wake() {
    if (this.#socket) this.#ping();
    else this.open();
  }

  #ping() {
    if (this.#awaitingAnswer || !this.send({ type: "ping" })) return;
    this.#awaitingAnswer = true;
    this.#after(ANSWER_MS, () => this.#fail("lost"));
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    // Only a connection that has lasted until a pong resets the back-off: a room may fail after its snapshot.
    if (message.type === "pong") this.#failures = 0;
    this.#awaitingAnswer = false;
    this.#after(document.hidden ? QUIET_HIDDEN_MS : QUIET_MS, () => this.#ping());
    this.onMessage(message);
  }

  /** @param {ConnectionState} state */
  #fail(state) {
    this.close();
    const longest =
      state === "limited" ? LAST_RETRY_MS : Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 1.6 ** this.#failures);
    this.#failures += 1;
    // The jitter keeps a restarted server from meeting all of its clients at once.
    if (state !== "gone") this.#after(longest * (0.5 + Math.random() / 2), () => this.open());
    this.onDown(state);
  }

  // A half-open socket may never finish closing, so nothing waits for its close event.
  close() {
    clearTimeout(this.#timer);
    this.#awaitingAnswer = false;
    if (!this.#socket) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} delay
   * @param {() => void} step
   */
  #after(delay, step) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(step, delay);
  }
}
