import { t } from "../lib/text.js";

const facts = /** @type {HTMLElement} */ (document.querySelector("[data-cards]")).dataset;

/** @type {Record<string, {number: number, copies: number}>} The engine's action cards, carried by the page. */
export const CARDS = JSON.parse(facts.cards ?? "");

/** @type {Record<number, number>} How many each power card recruits. */
export const RECRUITS = JSON.parse(facts.recruits ?? "");

export const POWER_VALUES = Object.keys(RECRUITS).map(Number);

/** @param {string} card */
export const cardName = (card) => t(`card.${card}.name`);

/** @param {string} card */
export const cardText = (card) => t(`card.${card}.text`);

/** @param {import("../live/protocol.js").View} view The card taken in the turn that is being played. */
export const cardInPlay = ({ offer, turn }) =>
  turn === null ? undefined : Object.keys(offer).find((card) => offer[card] === turn);
