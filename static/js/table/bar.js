/** @import { Prompt } from "../live/protocol.js" */
/** @import { Scene } from "./table.js" */
import { classMap, html, keyed } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { SIGNS } from "./art.js";
import { peekAtOffer } from "./attention.js";
import { CARDS, cardInPlay, cardName } from "./cards.js";
import { optionsFrom } from "./choices.js";
import { lingers } from "./gestures.js";
import { hand } from "./hand.js";
import { nameOf, ownerOf, pointsRow, shapeOf } from "./owners.js";
import { consequence, moveText, question } from "./question.js";

/**
 * The prompt bar: the question, the things to choose that are not on the board, and the turn's buttons.
 * @param {Scene} scene
 * @param {unknown} extras more buttons
 */
export function promptBar(scene, extras) {
  const { store, decision } = scene;
  const [title, detail] = question(scene);
  const refusal = decision.refusal ?? store.rejection?.message;
  const change = refusal || decision.confirming ? "" : consequence(scene);
  return html`<div class="question" tabindex="-1">
      <div role="status" aria-atomic="true">
        <h2>${title}</h2>
        <p class=${classMap({ error: Boolean(refusal), "visually-hidden": Boolean(change) })}>${refusal ?? detail}</p>
      </div>
      ${change ? html`<p class="consequence">${change}</p>` : ""}
    </div>
    ${decision.prompt?.kind === "power" ? peek(scene) : ""}
    <div class="choices">${decision.prompt ? keyed(decision.prompt.id, choices(scene, decision.prompt)) : ""}</div>
    <div class="commands">${extras}${decision.confirming ? confirmation(scene) : commands(scene)}</div>`;
}

/** @param {Scene} scene One bids for the action cards, which a small screen has out of sight. */
function peek({ view }) {
  const numbers = Object.keys(view.offer).map((card) => CARDS[card].number);
  return html`<button type="button" class="button peek" @click=${peekAtOffer}>
    <span aria-hidden="true">${numbers.sort().map((number) => html`<b class="stack-${number}">${number}</b>`)}</span>
    ${t("table.action_cards")}
  </button>`;
}

/**
 * @param {Scene} scene
 * @param {string} move
 * @param {unknown} label
 * @param {string} [look]
 */
function moveButton({ view, store, decision }, move, label, look = "") {
  const gain = decision.gain(move);
  const chosen = decision.chosen === move ? "chosen" : "";
  const hinted = store.hint?.moves[0] === move ? "hinted" : "";
  return html`<button type="button" class="button lit ${look} ${chosen} ${hinted}" data-move=${move}
    title=${moveText(view, move)} @click=${() => decision.play(move)}
    @pointerenter=${(/** @type {Event} */ event) => lingers(event) && decision.pointAt(move)}
    @pointerleave=${() => decision.pointAt(null)}>
    <span>${label}</span>${gain ? pointsRow(view, gain, store.you?.seat) : ""}
  </button>`;
}

/** @type {(scene: Scene, words: string, label: unknown) => unknown} A button that picks a thing up. */
const holdButton = ({ decision }, words, label) =>
  html`<button type="button" class="button lit" data-hold=${words} aria-pressed=${decision.held === words}
    @click=${() => decision.choose({ words, whole: false })}>${label}</button>`;

/** @type {(name: string, label: string, action: () => void) => unknown} */
const command = (name, label, action) =>
  html`<button type="button" class="button" data-command=${name} @click=${action}>${label}</button>`;

/** @type {(name: "hint" | "undo", action: () => void, waiting: boolean) => unknown} On a phone only its sign shows. */
const aid = (name, action, waiting) =>
  html`<button type="button" class="button aid ${waiting ? "chosen" : ""}" data-command=${name}
    aria-label=${t(`table.${name}`)} @click=${action}>${SIGNS[name]}<span>${t(`table.${name}`)}</span></button>`;

/** @type {(scene: Scene, prompt: Prompt) => unknown} */
function choices(scene, prompt) {
  const { view, decision } = scene;
  if (prompt.kind === "power" || prompt.kind === "retrieve") return hand(scene, prompt.kind);
  if (decision.confirming) return "";
  if (decision.picking) return picker(scene, decision.picking);
  switch (prompt.kind) {
    case "recruit":
      return recruits(prompt)
        .slice(0, -1)
        .map((move) => moveButton(scene, move, move.split(" ")[1]));
    case "tile":
      return ["8", "4"]
        .filter((tile) => optionsFrom(prompt, `tile ${tile}`).length > 0)
        .map((tile) => holdButton(scene, `tile ${tile}`, t(`table.tile.${tile}`)));
    case "veto":
      return optionsFrom(prompt, "veto").map((move) => {
        const count = Number(move.split(" ")[1]);
        return moveButton(scene, move, count === 0 ? moveText(view, move) : t("table.veto_after", { count }));
      });
    case "withdraw":
      return decision.choices
        .get("court")
        ?.map(({ words }) => moveButton(scene, words, t("table.from_court")));
    default: {
      const either = optionsFrom(prompt, "move").length > 0 && optionsFrom(prompt, "place").length > 0;
      return either && !decision.held ? holdButton(scene, "place", t("table.from_court")) : "";
    }
  }
}

/** @param {Prompt} prompt */
const recruits = (prompt) => optionsFrom(prompt, "recruit").toSorted();

/** @type {(scene: Scene, place: string) => unknown} A place's Caballeros, large enough for a thumb. */
function picker(scene, place) {
  const { view, decision } = scene;
  return decision.choices.get(place)?.map(({ words, whole, owner: word = "" }) => {
    const owner = ownerOf(view, word);
    const label = html`${shapeOf(view, owner, view.board[place]?.[owner])}<bdi>${nameOf(view, owner)}</bdi>`;
    return whole ? moveButton(scene, words, label) : holdButton(scene, words, label);
  });
}

/** @param {Scene} scene */
function confirmation({ view, store, decision }) {
  const gain = decision.gain(decision.chosen);
  return html`${command("cancel", t("table.cancel"), () => decision.cancel())}
    <button type="button" class="button primary lit ${store.pending ? "chosen" : ""}" data-command="confirm"
      @click=${() => decision.confirm()}>
      <span>${t("table.confirm")}</span>${gain ? pointsRow(view, gain, store.you?.seat) : ""}
    </button>`;
}

/** @param {Scene} scene */
function commands(scene) {
  const { view, store, decision } = scene;
  const { prompt } = decision;
  if (decision.picking || (decision.held && prompt?.kind !== "tile")) {
    return command("cancel", t("table.cancel"), () => decision.cancel());
  }
  const most = prompt && recruits(prompt).at(-1);
  const spent = prompt?.options.length === 1;
  /** @type {(move: string, label: unknown, look?: string) => unknown} */
  const offered = (move, label, look) => (decision.offers(move) ? moveButton(scene, move, label, look) : "");
  const hint = () => prompt && !store.hinting && store.send({ type: "hint", prompt: prompt.id });
  const undoing = store.pending?.type === "undo";
  return html`
    ${store.behind ? command("skip", t("table.skip"), () => store.catchUp()) : ""}
    ${view.hints && prompt && !spent ? aid("hint", hint, store.hinting) : ""}
    ${decision.canUndo ? aid("undo", () => decision.undo(), undoing) : ""}
    ${offered("special", html`<small>${t("table.special")}</small>${cardName(cardInPlay(view) ?? "")}`, "gold stacked")}
    ${most ? moveButton(scene, most, moveText(view, most), "primary") : ""}
    ${offered("allow", t("table.move.allow"), "primary")}
    ${offered("done", t("table.move.done"), "primary")}
    ${offered("end", t("table.move.end"), spent ? "primary" : "")}`;
}
