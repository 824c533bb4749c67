/** @import { Scene } from "./table.js" */
import { classMap, html, svg } from "../lib/lit.js";
import { compass } from "./art.js";
import { PLACES, REGIONS, VIEW_BOX } from "./places.js";
import { plaque, touching } from "./plaque.js";
import { routes } from "./routes.js";
import { PORTUGAL_PATH, REGION_PATHS } from "./spain.js";

/** @type {Record<string, string>} */
const OUTLINES = {
  ...REGION_PATHS,
  castillo:
    "M800 794V626h-7l27-52 27 52h-7v-8h12v10h12v-10h12v10h12v-10h12v10h12v-10h12v8h-7l27-52 27 52h-7V794Z",
};
const COAST = [...Object.values(REGION_PATHS), PORTUGAL_PATH].join("");
// biome-ignore format: one point a line would fill the page
const PEAKS = [
  [700, 168], [724, 178], [750, 182], [272, 108], [300, 104], [330, 104], [258, 432], [284, 424], [312, 432],
  [552, 352], [576, 366], [562, 390], [268, 556], [296, 548], [284, 340], [308, 350], [388, 722], [520, 262],
];
const MOUNTAINS = PEAKS.map(([x, y]) => `M${x - 11} ${y}l11-15 11 15m-11-15 2 11`).join("");
// biome-ignore format: as above
const WAVES = [[800, 440], [880, 370], [820, 500], [660, 740], [560, 785], [130, 760], [720, 70], [900, 100], [440, 52]]
  .map(([x, y]) => `M${x - 24} ${y}q6 7 12 0q6 7 12 0q6 7 12 0m-22 10q6 7 12 0q6 7 12 0`)
  .join("");

// The land never changes, and has a layer of its own so that it is painted once.
const land = html`<svg class="land" viewBox=${VIEW_BOX} preserveAspectRatio="none" aria-hidden="true">
  ${[44, 26, 11].map((width) => svg`<path class="shallows" d=${COAST} stroke-width=${width} />`)}
  <path class="waves" d=${WAVES} />
  <path class="abroad" d=${PORTUGAL_PATH} />
  <text class="abroad-name" transform="translate(112 600) rotate(-80)">PORTUGAL</text>
  ${PLACES.map((place) => svg`<path class="ground ${place}" d=${OUTLINES[place]} />`)}
  ${REGIONS.map(
    (region) => svg`<clipPath id="inside-${region}"><path d=${OUTLINES[region]} /></clipPath>
      <path class="rim ${region}" d=${OUTLINES[region]} clip-path="url(#inside-${region})" />`,
  )}
  <path class="mountains" d=${MOUNTAINS} />
  <path class="roofs" d="M793 626l27-52 27 52ZM917 626l27-52 27 52ZM820 574v-22l17 6-17 6M944 574v-22l17 6-17 6" />
  <path class="masonry" d="M840 626v16m84-16v16M800 758h20m-20 18h36m-24-18v18m12 0v18m140-36h-20m20 18h-36m24-18v18m-12 0v18" />
  <path class="gate" d="M864 794v-16a18 18 0 0 1 36 0v16Z" />
</svg>`;

/** @param {Scene} scene */
export function map(scene) {
  const { view, decision, unfolding, store } = scene;
  const lit = PLACES.filter((place) => decision.choices.has(place));
  const scored = unfolding.current?.place;
  const outlined = scored ? [scored] : lit;
  const steps = store.hint?.moves ?? view.asked?.steps ?? [];
  return html`<div class="map ${view.seats.length > 3 ? "crowded" : ""}">
    ${compass}${land}
    <svg class="light" viewBox=${VIEW_BOX} preserveAspectRatio="none" aria-hidden="true">
      <pattern id="hatch" width="11" height="11" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <path d="M5 0v11" />
      </pattern>
      ${view.king ? svg`<path class="royal" d=${OUTLINES[view.king]} fill="url(#hatch)" />` : ""}
      ${PLACES.map((place) => {
        const { click, enter, leave } = touching(decision, place);
        const classes = {
          open: lit.includes(place),
          dim: outlined.length > 0 && !outlined.includes(place) && !decision.held?.endsWith(` ${place}`),
        };
        return svg`<path class="area ${classMap(classes)}" data-area=${place} d=${OUTLINES[place]}
          @click=${click} @pointerenter=${enter} @pointerleave=${leave} />`;
      })}
      <path class="outline under" d=${outlined.map((place) => OUTLINES[place]).join("")} />
      <path class="outline" d=${outlined.map((place) => OUTLINES[place]).join("")} />
    </svg>
    ${PLACES.map((place) => plaque(scene, place))}
    ${routes(steps.length > 0 || !view.asked?.choice ? steps : [view.asked.choice], view)}
  </div>`;
}
