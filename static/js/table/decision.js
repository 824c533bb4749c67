/** @import { ClientMessage } from "../live/protocol.js" */
/** @import { Store } from "../live/store.js" */
/** @import { Choice } from "./choices.js" */
import { t } from "../lib/text.js";
import { CARDS, cardInPlay } from "./cards.js";
import { choicesByPlace, heldAtFirst, optionsFrom } from "./choices.js";
import { ownerOf } from "./owners.js";
import { QuickClicks } from "./quick-clicks.js";

/** The answer to the open prompt while it is being made: what is held, picked from, or to be confirmed. */
export class Decision {
  /** @type {string | null} The first words of a move. */
  held = null;
  /** @type {string | null} A place where several owners' Caballeros could be meant. */
  picking = null;
  /** @type {{move: string, why: string} | null} */
  confirming = null;
  /** @type {string | null} Why the last touch did nothing. */
  refusal = null;
  /** @type {string | null} The move under the pointer or the focus. */
  pointed = null;
  /** @type {Map<string, Choice[]>} */
  choices = new Map();
  quickClicks = new QuickClicks(this);
  /** @type {string | null} Chosen before the preview has said whether it is final. */
  #early = null;
  /** @type {number | undefined} */
  #promptId;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  get prompt() {
    return this.store.you?.prompt ?? null;
  }

  /** The move that has been chosen and is not yet on the board. */
  get chosen() {
    const { pending } = this.store;
    return pending?.type === "move" ? pending.move : (this.confirming?.move ?? this.#early);
  }

  /** Whether the next word is the server's. */
  get busy() {
    return this.store.pending !== null || this.#early !== null;
  }

  get canUndo() {
    return typeof this.store.you?.undo === "number";
  }

  /** Follows the store; called before each drawing. */
  sync() {
    if (this.prompt?.id !== this.#promptId) {
      this.#promptId = this.prompt?.id;
      this.pointed = null;
      this.#reset();
    }
    if (this.#early && this.store.connection !== "open") this.refuse([], "offline");
    if (this.#early && this.store.preview) this.#answer(this.#early);
    else if (this.store.rejection) this.#early = null;
    this.quickClicks.resume();
    this.choices = choicesByPlace(this.prompt, this.held);
  }

  /** @param {string} move */
  offers(move) {
    return this.prompt?.options.includes(move) ?? false;
  }

  /** @param {string | null} move */
  gain(move) {
    return (move && this.store.preview?.gains[move]) || null;
  }

  /** @param {string | null} move */
  pointAt(move) {
    const before = this.gain(this.pointed);
    this.pointed = move;
    if (this.gain(move) !== before) this.store.changed();
  }

  /**
   * @param {string} place
   * @param {number} [owner] whose Caballeros were touched, if any in particular
   */
  touchPlace(place, owner) {
    const { view, preview } = this.store;
    if (!view) return;
    if (this.held?.endsWith(` ${place}`)) return this.cancel();
    const choices = this.choices.get(place) ?? [];
    const isTouched = (/** @type {string} */ word) => owner === undefined || ownerOf(view, word) === owner;
    const meant = choices.filter((choice) => choice.owner === undefined || isTouched(choice.owner));
    if (meant.length === 1) return this.choose(meant[0]);
    if (meant.length > 1) return this.#set({ picking: place });
    const groups = Object.keys(preview?.barred ?? {}).filter(
      (key) => key.endsWith(` ${place}`) && isTouched(key.split(" ")[0]),
    );
    this.refuse(this.held ? [place, ...groups] : [...groups, place]);
  }

  /** @param {Choice} choice */
  choose({ words, whole }) {
    if (whole) this.play(words);
    else this.#set({ held: words });
  }

  /** @param {string} move Sends it, or asks first, or says why it is barred. */
  play(move) {
    if (!(move.startsWith("place ") && this.quickClicks.place(move))) this.#answer(move);
  }

  /** @param {string} move */
  #answer(move) {
    if (this.store.pending) return;
    if (!this.offers(move)) return this.refuse([move]);
    this.#set({});
    const why = this.#warning(move);
    if (why) this.confirming = { move, why };
    else if (this.store.preview) this.#send(move);
    else if (this.prompt && this.#deliver({ type: "preview", prompt: this.prompt.id })) this.#early = move;
  }

  confirm() {
    if (this.confirming) this.#send(this.confirming.move);
  }

  cancel() {
    this.#reset();
    this.store.changed();
  }

  undo() {
    const id = this.store.you?.undo;
    if (typeof id !== "number" || this.store.pending) return;
    this.cancel();
    this.quickClicks.undo();
    this.#deliver({ type: "undo", id });
  }

  /**
   * @param {string[]} keys of the preview's `barred`, the most telling first
   * @param {string} otherwise the reason if it has none of them
   */
  refuse(keys, otherwise = this.prompt ? "not_now" : "not_asked") {
    const reason = keys.map((key) => this.store.preview?.barred[key]).find(Boolean);
    this.#set({ refusal: t(`table.barred.${reason ?? otherwise}`) });
  }

  /** @param {string} move */
  #warning(move) {
    const { view, preview } = this.store;
    const canPlace = this.prompt?.kind === "turn" && optionsFrom(this.prompt, "place").length > 0;
    if (move === "end") {
      if (this.offers("special")) return canPlace ? "both_unused" : "special_unused";
      return canPlace ? "placements_unused" : null;
    }
    const card = view && cardInPlay(view);
    if (move === "special" && canPlace && card && (view.asked?.left ?? 0) < CARDS[card].number)
      return "forfeit";
    return preview?.final.includes(move) ? "final" : null;
  }

  /** @param {string} move */
  #send(move) {
    if (!this.prompt || this.store.pending) return;
    this.#deliver({ type: "move", prompt: this.prompt.id, move });
  }

  /** @param {ClientMessage} message */
  #deliver(message) {
    const sent = this.store.send(message);
    if (!sent) this.refuse([], "offline");
    return sent;
  }

  /** @param {Partial<Decision>} state */
  #set(state) {
    this.#early = null;
    Object.assign(this, { picking: null, confirming: null, refusal: null }, state);
    this.store.changed();
  }

  #reset() {
    this.#early = null;
    Object.assign(this, { held: heldAtFirst(this.prompt), picking: null, confirming: null, refusal: null });
  }
}
