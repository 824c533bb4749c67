import { t } from "../lib/text.js";

/** The part of the outlines' plane that is shown. */
const FRAME = { x: 28, y: 30, width: 966, height: 785 };
export const VIEW_BOX = `${FRAME.x} ${FRAME.y} ${FRAME.width} ${FRAME.height}`;

/** @type {Record<string, [number, number]>} Where each place's plaque stands, in scoring order. */
export const SPOTS = {
  galicia: [160, 148],
  navarra: [570, 138],
  aragon: [682, 304],
  cataluna: [870, 238],
  castilla: [384, 250],
  toledo: [440, 468],
  sevilla: [280, 678],
  granada: [502, 660],
  valencia: [700, 526],
  castillo: [882, 702],
};

export const PLACES = Object.keys(SPOTS);
export const REGIONS = PLACES.filter((place) => place !== "castillo");

/** @param {string} place a place, `court` or `province` */
export const placeName = (place) => t(place in SPOTS ? `place.${place}` : `table.${place}`);

/**
 * "to Toledo", "into the Castillo", "from the Court": the article and its case differ by language.
 * @param {"to" | "from"} direction
 * @param {string} place
 */
export const way = (direction, place) =>
  t(`log.${direction}.${REGIONS.includes(place) ? "region" : place}`, { place: placeName(place) });

/** @type {(point: number[]) => string} The style that puts an element's corner on a point of the map. */
export const position = ([x, y]) =>
  `left:${((x - FRAME.x) / FRAME.width) * 100}%;top:${((y - FRAME.y) / FRAME.height) * 100}%`;
