// The pictures of the home and rules pages, drawn with the table's own outlines and shapes.

import { html, nothing, render, svg } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { shape } from "../table/shape.js";
import { PORTUGAL_PATH, REGION_PATHS } from "../table/spain.js";

/** @import { Colour } from "../live/protocol.js" */

/**
 * A made-up position: where each name stands, and the Caballeros below it.
 * @type {Record<string, [number, number, Partial<Record<Colour, number>>]>}
 */
const POSITION = {
  galicia: [150, 145, { blue: 2, grey: 2 }],
  navarra: [560, 140, { red: 1 }],
  aragon: [682, 275, { red: 3, blue: 2 }],
  cataluna: [850, 225, { grey: 2 }],
  castilla: [380, 235, { blue: 4, red: 2, grey: 2 }],
  toledo: [450, 450, { red: 5, grey: 4, blue: 3 }],
  valencia: [695, 490, { red: 2 }],
  sevilla: [315, 660, { blue: 3 }],
  granada: [515, 654, { red: 4, blue: 1 }],
};
const CROWN = "M-30 20-38-20-17 0 0-30 17 0 38-20 30 20ZM-30 20h60v10h-60Z";

/**
 * @param {string} region
 * @param {number[] | undefined} table what it pays, shown in place of the Caballeros
 */
function label(region, table) {
  const [x, y, counts] = POSITION[region];
  const groups = /** @type {[Colour, number][]} */ (Object.entries(counts));
  const pieces = groups.map(
    ([colour, count], index) =>
      svg`<g class="pieces" transform="translate(${(index - groups.length / 2) * 58} 14)">${shape(colour, count)}</g>`,
  );
  return svg`<g transform="translate(${x} ${y})"><text>${t(`place.${region}`)}</text>${table ? paysLabel(table) : pieces}</g>`;
}

/** @param {DOMStringMap} data `tables` and `lit` as JSON, for the rules page */
function map({ tables = "{}", lit = "[]" }) {
  const regions = Object.entries(REGION_PATHS);
  const coast = [PORTUGAL_PATH, ...Object.values(REGION_PATHS)].join("");
  /** @type {Record<string, number[]>} */
  const pays = JSON.parse(tables);
  /** @type {string[]} */
  const beside = JSON.parse(lit);
  return html`<svg class="picture-map" viewBox="0 15 1010 815" aria-hidden="true">
    <path class="shallows" d=${coast} />
    <path class="shallows inner" d=${coast} />
    <path class="abroad" d=${PORTUGAL_PATH} />
    ${regions.map(([region, path]) => svg`<path class="land ${region}" d=${path} />`)}
    ${beside.map((region) => svg`<path class="lit" d=${REGION_PATHS[region]} />`)}
    ${regions.map(([region]) => label(region, pays[region]))}
    <path class="crown" d=${CROWN} transform="translate(472 596) scale(.8)" />
    <image href=${new URL("../../img/castillo.svg", import.meta.url)} x="810" y="530" width="150" height="175" />
    ${pays.castillo ? svg`<g transform="translate(885 750)"><text>${t("place.castillo")}</text>${paysLabel(pays.castillo)}</g>` : nothing}
  </svg>`;
}

/** @param {number[]} table */
const paysLabel = (table) =>
  svg`<rect x="-66" y="12" width="132" height="42" rx="21" /><text class="pays" y="43">${table.join(" · ")}</text>`;

for (const figure of document.querySelectorAll("div")) {
  if ("map" in figure.dataset) render(map(figure.dataset), figure);
}
for (const piece of document.querySelectorAll("span")) {
  const { colour, count } = piece.dataset;
  if (colour) render(shape(/** @type {Colour} */ (colour), count), piece);
}
