/** @import { MatchEvent, View } from "../live/protocol.js" */
/** @import { Store } from "../live/store.js" */
/** @import { Changes } from "./changes.js" */
import { classMap, guard, html, keyed, render } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { Attention } from "./attention.js";
import { promptBar } from "./bar.js";
import { changesSince } from "./changes.js";
import { Decision } from "./decision.js";
import { Desk } from "./desk.js";
import { guardGestures, listenToKeys } from "./gestures.js";
import { prepareGlides } from "./glide.js";
import { powerStrip } from "./hand.js";
import { map } from "./map.js";
import { hintNote, Tips } from "./notes.js";
import { offer } from "./offer.js";
import { result } from "./result.js";
import { seats } from "./seats.js";
import { lines } from "./sentences.js";
import { topBar } from "./top-bar.js";
import { Unfolding } from "./unfolding.js";

/** @typedef {{store: Store, view: View, decision: Decision, unfolding: Unfolding, changes: Changes}} Scene */
/** @typedef {(store: Store) => unknown} Slot */

/**
 * @typedef {object} Slots What a page puts around the board.
 * @property {Slot} [menu] the top bar's right side
 * @property {Slot} [waiting] shown until the match starts
 * @property {Slot} [chat] a tab beside the log
 * @property {(store: Store) => Record<string, () => unknown>} [tabs] more tabs, named by `table.tab.<key>`
 * @property {Slot} [bar] in place of the prompt bar; the result then never covers the board
 * @property {Slot} [commands] buttons beside the tabs
 * @property {Slot} [afterwards] buttons on the result
 */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Draws a store into an element, again whenever it changes, until `close()`. */
export class Table {
  /** @type {MatchEvent[]} */
  #drawn = [];
  /** @type {MatchEvent[]} The latest events, for a screen reader. */
  #news = [];
  #showsBoard = false;
  #tips = new Tips();
  #closing = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {Store} store
   * @param {Slots} slots
   */
  constructor(root, store, slots) {
    const { signal } = this.#closing;
    this.root = root;
    this.store = store;
    this.slots = slots;
    this.decision = new Decision(store);
    this.unfolding = new Unfolding(store);
    this.desk = new Desk(store);
    this.attention = new Attention(root, this.decision, signal);
    guardGestures(root, this.decision.quickClicks, signal);
    listenToKeys(root, this.decision, signal);
    signal.addEventListener(
      "abort",
      store.subscribe(() => this.#draw()),
    );
    this.#draw();
  }

  close() {
    this.#closing.abort();
    this.unfolding.stop();
    render("", this.root);
  }

  #draw() {
    const { root, store, slots } = this;
    const { view } = store;
    const started = view !== null && view.round > 0 && view.seats.every(Boolean);
    const fresh = this.#freshEvents();
    const animated = started && fresh.length > 0 && !reducedMotion.matches && !document.hidden;
    if (store.pending) this.unfolding.stop();
    if (animated) this.unfolding.add(fresh);
    this.decision.sync();
    const glide = animated ? prepareGlides(root, view, fresh) : null;
    this.attention.beforeDrawing();
    const before = view
      ? slots.waiting?.(store)
      : html`<p class="loading">${t("table.connection.connecting")}</p>`;
    render(
      html`<div class="table ${started ? "started" : ""}">
        ${topBar(store, view && slots.menu?.(store))}${started ? this.#match(view) : html`<main>${before}</main>`}
      </div>`,
      root,
    );
    document.documentElement.classList.toggle("at-table", started);
    this.attention.afterDrawing();
    this.desk.follow(root);
    glide?.();
  }

  /** The events added since the last drawing; none after a snapshot, an undo or a step back. */
  #freshEvents() {
    const [before, now] = [this.#drawn, this.store.events];
    if (before === now) return [];
    this.#drawn = now;
    const continues = before.length > 0 && now[before.length - 1] === before.at(-1);
    if (!continues) this.unfolding.stop();
    this.#news = continues ? now.slice(before.length) : [];
    return this.#news;
  }

  /** @param {View} view */
  #match(view) {
    const { store, slots, decision, unfolding } = this;
    const changes = changesSince(store.events, store.you?.seat, view.seats.length);
    const scene = { store, view, decision, unfolding, changes };
    const over = view.status !== "playing" && !unfolding.current && !slots.bar;
    const showsResult = over && !this.#showsBoard;
    const classes = { over: showsResult, yours: decision.prompt !== null, busy: decision.busy };
    return html`<main class=${classMap(classes)} data-seq=${store.seq} data-prompt=${decision.prompt?.kind ?? ""}>
      <section class="seats" aria-label=${t("table.players")}>
        ${seats(scene)}${store.you && !over ? powerStrip(store.you.hand, t("table.your_hand")) : ""}
      </section>
      ${showsResult ? result(scene, slots.afterwards?.(store)) : ""}
      <section class="sea" aria-label=${t("table.board")} ?hidden=${showsResult}>${map(scene)}${unfolding.banner()}</section>
      <section class="offer" aria-label=${t("table.action_cards")} ?hidden=${showsResult}>${offer(scene)}</section>
      <div class="dock">
        <div class="notes" aria-live="polite">${hintNote(scene)}${this.#tips.draw(scene)}<p class="note keys" aria-live="off">${t("table.keys")}</p></div>
        <section class="bar paper" aria-label=${t("table.decision")}>
          ${slots.bar?.(store) ?? promptBar(scene, over ? this.#resultToggle() : "")}
        </section>
      </div>
      <section class="desk" aria-label=${t("table.desk")}>${this.desk.draw(scene, slots)}</section>
      <div class="visually-hidden" role="log">
        ${guard([this.#news], () =>
          keyed(
            this.#news,
            lines(view, this.#news).map(({ text }) => html`<p>${text}</p>`),
          ),
        )}
      </div>
    </main>`;
  }

  #resultToggle() {
    const toggle = () => {
      this.#showsBoard = !this.#showsBoard;
      this.store.changed();
    };
    return html`<button type="button" class="button" data-command="result" @click=${toggle}>
      ${t(this.#showsBoard ? "table.show_result" : "table.show_board")}
    </button>`;
  }
}
