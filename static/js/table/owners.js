/** @import { Colour, View } from "../live/protocol.js" */
import { html } from "../lib/lit.js";
import { language, t } from "../lib/text.js";
import { shape } from "./shape.js";

const lists = new Intl.ListFormat(language === "en" ? "en-GB" : language);

/** @type {(items: string[]) => string} */
export const listed = (items) => lists.format(items);

/** @type {(view: View, owner: number) => boolean} */
export const isDummy = (view, owner) => owner === view.seats.length;

/** @type {(view: View, owner: number) => string} */
export const nameOf = (view, owner) => view.seats[owner]?.name ?? t("table.dummy");

/** @type {(view: View, owner: number) => Colour} */
export const colourOf = (view, owner) => view.seats[owner]?.colour ?? view.dummy_colour ?? "grey";

/** @type {(view: View, owner: number, label?: number | string) => unknown} */
export const shapeOf = (view, owner, label) => shape(colourOf(view, owner), label);

/** @type {(view: View, word: string) => number} The owner that a word of the notation stands for. */
export const ownerOf = (view, word) => (word === "dummy" ? view.seats.length : Number(word));

/** @type {(points: number) => string} */
export const signed = (points) => (points < 0 ? `−${-points}` : `+${points}`);

/**
 * The seats whose points are not zero: the given seat first, then the largest.
 * @param {number[]} points by seat
 * @param {number} [first]
 */
const affected = (points, first) =>
  [...points.keys()]
    .filter((seat) => points[seat] !== 0)
    .sort((a, b) => Number(b === first) - Number(a === first) || Math.abs(points[b]) - Math.abs(points[a]));

/**
 * Points by seat in words, such as "Ana +3, Ben −3".
 * @param {View} view
 * @param {number[]} points
 */
export const pointsText = (view, points) =>
  affected(points)
    .map((seat) => t("table.points_of", { name: nameOf(view, seat), points: signed(points[seat]) }))
    .join(", ");

/**
 * Points by seat as shapes and figures.
 * @param {View} view
 * @param {number[]} points
 * @param {number} [first] the seat to lead with
 */
export const pointsRow = (view, points, first) =>
  html`<span class="points" role="img" aria-label=${pointsText(view, points) || t("table.no_points")}>
    ${affected(points, first).map((seat) => html`<span>${shapeOf(view, seat)}${signed(points[seat])}</span>`)}
    ${points.some(Boolean) ? "" : html`<span>±0</span>`}
  </span>`;
