/** @import { Scene } from "./table.js" */
import { classMap, html } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { POWER_VALUES, RECRUITS } from "./cards.js";

/**
 * The thirteen power cards to play one, or those played to take one back.
 * @param {Scene} scene
 * @param {string} verb
 */
export const hand = ({ store, decision }, verb) =>
  POWER_VALUES.filter((value) => verb === "power" || decision.offers(`${verb} ${value}`)).map((value) => {
    const move = `${verb} ${value}`;
    const classes = {
      lit: decision.offers(move),
      chosen: decision.chosen === move,
      hinted: store.hint?.moves[0] === move,
      held: store.you?.hand.includes(value) ?? false,
    };
    const count = RECRUITS[value];
    return html`<button type="button" class="power-card ${classMap(classes)}" data-move=${move}
      aria-label=${t("table.power_recruits", { value, count })} aria-disabled=${!classes.lit}
      @click=${() => decision.play(move)}><b>${value}</b><small>+${count}</small></button>`;
  });

/**
 * A small row of the thirteen values, with some of them marked.
 * @param {number[]} marked
 * @param {string} label what the marked ones are
 */
export const powerStrip = (marked, label) =>
  html`<span class="power-strip" role="img" title=${label}
    aria-label="${label}: ${marked.toSorted((a, b) => a - b).join(", ") || t("table.none")}">
    ${POWER_VALUES.map((value) => html`<span class=${marked.includes(value) ? "marked" : ""}>${value}</span>`)}
  </span>`;
