/** @import { ClientMessage, ServerMessage, Snapshot, Update } from "./protocol.js" */
/** @import { ConnectionState } from "./connection.js" */
import { t } from "../lib/text.js";
import { Connection } from "./connection.js";
import { Pacer } from "./pacer.js";
import { patched, standing } from "./patch.js";
import { Store } from "./store.js";

const CHAT_LINES = 200;
const RELOAD_GAP_MS = 3000;

/** A store fed by a room's socket. It connects on the first `reconnect()`. */
export class LiveStore extends Store {
  /** @override @type {ConnectionState} */
  connection = "connecting";
  #version;
  #link;
  #received = 0;
  #pacer = new Pacer(
    (update) => this.#update(update),
    (update) => this.#isBots(update),
  );

  /**
   * @param {string} matchId
   * @param {string} version of the scripts that this page runs
   */
  constructor(matchId, version) {
    super(matchId);
    this.#version = version;
    const url = new URL(`api/matches/${matchId}/socket`, document.baseURI);
    url.protocol = url.protocol.replace("http", "ws");
    this.#link = new Connection(
      url,
      (message) => this.#receive(message),
      (state) => {
        this.connection = state;
        this.changed();
      },
    );
  }

  /** @override */
  reconnect() {
    this.#link.open();
  }

  /** @override */
  catchUp() {
    this.#pacer.flush();
  }

  /**
   * @override
   * @param {ClientMessage} message
   */
  send(message) {
    const isCommand = message.type === "move" || message.type === "undo";
    if (this.connection !== "open" || (isCommand && this.pending) || !this.#link.send(message)) return false;
    if (isCommand) this.pending = message;
    if (message.type === "hint") this.hinting = true;
    this.rejection = null;
    this.changed();
    return true;
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const prompt = this.you?.prompt?.id;
    switch (message.type) {
      case "snapshot":
        if (message.version !== this.#version) return this.#upgrade();
        this.#snapshot(message);
        break;
      case "update":
        this.#received = message.seq;
        this.#pacer.add(message);
        // The answer to one's own command never waits behind a bot.
        if (this.pending) this.#pacer.flush();
        break;
      case "rejected":
        // A stale prompt means that another tab, or an earlier click, has answered: the screen already agrees.
        if (message.code !== "stale_prompt") this.rejection = message;
        this.pending = null;
        this.hinting = false;
        break;
      case "preview":
        if (message.prompt === prompt) this.preview = message;
        break;
      case "hint":
        if (message.prompt === prompt) this.hint = message;
        this.hinting = false;
        break;
      case "presence":
        this.presence = message;
        break;
      case "chat":
        this.chat = (message.all ? message.lines : [...this.chat, ...message.lines]).slice(-CHAT_LINES);
        if (!message.all) this.justSaid = message.lines.at(-1);
        break;
      case "pong":
        if (message.seq > this.#received) this.reconnect();
        return;
    }
    this.behind = this.#pacer.behind;
    this.changedAfterPaint();
  }

  // While a cluster runs two releases, the new page may be out of step too: it must not reload in a spin.
  #upgrade() {
    this.#link.close();
    setTimeout(() => location.reload(), RELOAD_GAP_MS - performance.now());
  }

  /** @param {Snapshot} snapshot */
  #snapshot({ seq, view, you, events }) {
    this.#pacer.clear();
    this.#received = seq;
    const lost = this.pending?.type === "move" && this.pending.prompt === you?.prompt?.id;
    const rejection = lost ? { code: "offline", message: t("table.barred.offline") } : null;
    Object.assign(this, { seq, view, events, you: you ?? null, connection: "open" });
    Object.assign(this, { pending: null, rejection, preview: null, hint: null, hinting: false });
    this.#askPreview();
  }

  /** @param {Update} update */
  #update({ seq, patch, events, you }) {
    this.seq = seq;
    this.view = patched(this.view, patch);
    this.events = standing(this.events, events);
    this.behind = this.#pacer.behind;
    if (you !== undefined) {
      const answered = you?.prompt?.id !== this.you?.prompt?.id;
      this.you = you;
      if (answered) {
        this.#followHint();
        Object.assign(this, { preview: null, rejection: null });
      }
      if (answered || this.pending?.type === "undo") this.pending = null;
    }
    this.#askPreview();
    this.changedAfterPaint();
  }

  // Asked after every update: another seat's disc can make one's own final.
  #askPreview() {
    if (this.you?.prompt) this.#link.send({ type: "preview", prompt: this.you.prompt.id });
  }

  /** A hint stays for as long as it is followed. The server plays its forced steps, so those are skipped. */
  #followHint() {
    const [first, ...rest] = this.hint?.moves ?? [];
    const followed = this.pending?.type === "move" && this.pending.move === first;
    const next = rest.findIndex((move) => this.you?.prompt?.options.includes(move));
    this.hint = this.hint && followed && next >= 0 ? { ...this.hint, moves: rest.slice(next) } : null;
  }

  /** @param {Update} update */
  #isBots({ events: [first] }) {
    return Boolean(first && this.view?.seats[first.seat ?? first.owner]?.bot);
  }
}
