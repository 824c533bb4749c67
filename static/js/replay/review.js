/** @import { Series } from "./graph.js" */
/** @import { ReplayStore } from "./replay-store.js" */
import { api, Refusal } from "../lib/api.js";
import { html } from "../lib/lit.js";
import { language, t } from "../lib/text.js";
import { cardName } from "../table/cards.js";
import { nameOf, shapeOf } from "../table/owners.js";
import { standInNote } from "./caption.js";
import { graph } from "./graph.js";

/** @typedef {{at: number, until: number, round: number, cost: number, played: string[], better: string[]}} Turn */
/**
 * @typedef {{status: "unknown" | "none" | "failed"} | {status: "running", done: number, total: number}
 *   | {status: "done", lead: {at: number, lead: number[]}[], turns: Turn[][]}} Progress
 */

const POLL_MS = 700;
const RETRY_MS = 3000;
const tenths = new Intl.NumberFormat(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {number} lead */
const signed = (lead) => `${lead < 0 ? "−" : "+"}${tenths.format(Math.abs(lead))}`;

/** @param {string[]} moves */
const cardOf = (moves) => cardName(moves.find((move) => move.startsWith("take "))?.slice(5) ?? "king");

/** The review's tab: asking for it, its progress, and what it found. */
export class Review {
  /** @type {Progress} */
  #progress = { status: "unknown" };
  /** @type {Series | null} */
  #lead = null;
  #problem = "";
  #timer = 0;
  #asked = false;
  /** @type {Turn | null} */
  #chosen = null;

  /** @param {ReplayStore} store */
  constructor(store) {
    this.store = store;
  }

  start() {
    this.#progress = { status: "running", done: 0, total: 0 };
    this.store.changed();
    return this.#ask("POST");
  }

  draw() {
    if (!this.#asked) this.#ask("GET");
    return html`<div class="review">${this.#content(this.#progress)}</div>`;
  }

  /** While a costly turn is on the board: the button that swaps the better moves for those played, and back. */
  comparison() {
    const turn = this.#onBoard;
    if (!turn) return undefined;
    const other = this.store.hint?.moves === turn.better ? "played" : "better";
    return html`<button type="button" class="button compare" @click=${() => this.#show(turn, other)}>
      ${t(`review.show_${other}`)}
    </button>`;
  }

  /** Any step takes the turn off the board. */
  get #onBoard() {
    return this.store.hint && this.#chosen;
  }

  /** @type {(turn: Turn, which: "better" | "played") => void} */
  #show(turn, which) {
    const { store } = this;
    store.seek(store.timeline.indexAt(turn.at));
    this.#chosen = turn;
    const title = t(`review.${which}`, { points: tenths.format(turn.cost) });
    store.hint = { moves: turn[which], gain: [], title };
    document.querySelector(".sea")?.scrollIntoView(); // on a phone, the board is above the list
  }

  /** @param {"GET" | "POST"} method */
  async #ask(method) {
    this.#asked = true;
    clearTimeout(this.#timer);
    try {
      this.#progress = await api(method, `api/matches/${this.store.matchId}/review`);
      this.#problem = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#problem = error.message;
      if (method === "POST" || this.#progress.status === "unknown") this.#progress = { status: "none" };
    }
    // Through a restart of the server too, which takes the review up again when it is next asked.
    if (this.#progress.status === "running") {
      this.#timer = window.setTimeout(() => this.#ask("GET"), this.#problem ? RETRY_MS : POLL_MS);
    }
    this.store.changed();
  }

  /** @param {Progress} progress */
  #content(progress) {
    if (progress.status === "done") return this.#findings(progress);
    const problem = this.#problem || (progress.status === "failed" ? t("review.failed") : "");
    /** @param {{currentTarget: Element}} event The button goes away, so its panel takes the focus. */
    const start = ({ currentTarget }) => {
      /** @type {HTMLElement | null} */ (currentTarget.closest(".tab-panel"))?.focus();
      this.start();
    };
    return html`<p>${t("review.offer")}</p>
      ${
        progress.status === "running"
          ? html`<label>${t("review.running")}
              <progress max=${progress.total || 1} value=${progress.done}></progress></label>`
          : html`<button type="button" class="button gold" @click=${start}>${t("review.start")}</button>`
      }
      <p class="error" role="alert">${problem}</p>`;
  }

  /** @param {Progress & {status: "done"}} progress */
  #findings({ lead, turns }) {
    const { store } = this;
    const { view } = store.timeline.final;
    if (lead.length === 0) return html`<p>${t("review.too_short")}</p>`;
    const points = () => lead.map(({ at, lead: values }) => ({ index: store.timeline.indexAt(at), values }));
    this.#lead ??= { title: t("review.lead"), points: points(), stepped: false, format: signed };
    return html`${graph(store, this.#lead)}
      ${turns.map(
        (
          costly,
          seat,
        ) => html`<h3>${shapeOf(view, seat)} ${t("review.costliest", { name: nameOf(view, seat) })}</h3>
          ${costly.length > 0 ? costly.map((turn) => this.#turn(turn)) : html`<p class="muted">${t("review.flawless")}</p>`}`,
      )}
      <p class="muted">${t("review.estimates")}</p>`;
  }

  /** @param {Turn} turn */
  #turn(turn) {
    const { at, round, cost, played, better } = turn;
    const { timeline } = this.store;
    const points = tenths.format(cost);
    const [taken, instead] = [cardOf(played), cardOf(better)];
    return html`<button type="button" class="costly" aria-pressed=${this.#onBoard === turn}
      @click=${() => this.#show(turn, "better")}>
      <span><b>${t("review.turn", { round, card: taken })}</b>
        <small>${taken === instead ? t("review.same_card") : t("review.other_card", { card: instead })}</small>
        <small>${standInNote(timeline.positions[timeline.indexAt(at + 1)])}</small></span>
      <span class="cost">${t("review.cost", { points })}</span>
    </button>`;
  }
}
