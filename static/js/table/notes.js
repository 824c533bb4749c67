// What is said beside the board: a hint that was asked for, or a tip for a first match.

/** @import { Scene } from "./table.js" */
import { html } from "../lib/lit.js";
import { recall, remember } from "../lib/settings.js";
import { t } from "../lib/text.js";
import { pointsRow } from "./owners.js";
import { moveText } from "./question.js";

const TIPS = ["power", "recruit", "take", "turn", "move", "disc", "veto", "waiting"];
const SETTING = "tips-read";

/** @type {(command: string, label: string, close: () => void) => unknown} */
const closeButton = (command, label, close) =>
  html`<button type="button" class="button quiet" data-command=${command} aria-label=${label} title=${label}
    @click=${close}>✕</button>`;

/** @param {Scene} scene The steps of `store.hint`, numbered as on the map, and what they gain. */
export function hintNote({ view, store }) {
  if (!store.hint) return "";
  const { moves, gain, title = t("table.hint") } = store.hint;
  const taken = moves.find((move) => move.startsWith("take "))?.split(" ")[1];
  const after = taken ? { ...view, turn: 0, offer: { [taken]: 0 } } : view;
  const runs = [...moves.keys()].filter((index) => moves[index] !== moves[index - 1]);
  const dismiss = () => {
    store.hint = null;
    store.changed();
  };
  return html`<div class="note hint-note">
    <p><b>${title}</b>${gain.some(Boolean) ? pointsRow(view, gain, store.you?.seat) : ""}</p>
    ${store.you ? closeButton("no-hint", t("table.no_hint"), dismiss) : ""}
    <ol>
      ${runs.map((start, index) => {
        const end = runs[index + 1] ?? moves.length;
        const steps = end - start > 1 ? `${start + 1}–${end}` : end;
        const times = end - start > 1 ? ` ×${end - start}` : "";
        return html`<li><span class="step">${steps}</span>${moveText(after, moves[start])}${times}</li>`;
      })}
    </ol>
  </div>`;
}

/** Each tip is shown once in a browser, until the kind of decision that it explains has passed. */
export class Tips {
  #read = new Set(recall(SETTING)?.split(" "));
  /** @type {string | null} */
  #shown = null;

  /** @param {Scene} scene */
  draw({ view, store, decision }) {
    const topic = store.you && view.status === "playing" ? (decision.prompt?.kind ?? "waiting") : null;
    if (this.#shown && this.#shown !== topic) this.#markRead([this.#shown]);
    this.#shown = topic && TIPS.includes(topic) && !this.#read.has(topic) ? topic : null;
    if (!this.#shown || store.hint) return "";
    const dismiss = () => {
      this.#markRead(TIPS);
      store.changed();
    };
    return html`<div class="note tip">
      <p><b>${t("table.tip")}</b> ${t(`table.tip.${this.#shown}`)}</p>
      ${closeButton("no-tips", t("table.no_tips"), dismiss)}
    </div>`;
  }

  /** @param {string[]} topics */
  #markRead(topics) {
    for (const topic of topics) this.#read.add(topic);
    remember(SETTING, [...this.#read].join(" "));
  }
}
