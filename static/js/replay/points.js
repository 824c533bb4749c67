/** @import { Series } from "./graph.js" */
/** @import { ReplayStore } from "./replay-store.js" */
/** @import { Timeline } from "./timeline.js" */
import { guard, html } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { pointsTables } from "../table/result.js";
import { graph } from "./graph.js";
import { has } from "./timeline.js";

/** @type {WeakMap<Timeline, Series>} */
const scores = new WeakMap();

/** @param {ReplayStore} store The scores over the match, and where all of its points came from. */
export function pointsPanel(store) {
  const { timeline } = store;
  const series = scores.get(timeline) ?? scoresOf(timeline);
  scores.set(timeline, series);
  return html`${graph(store, series)}
    <div class="replay-points">${guard([timeline], () => pointsTables(timeline.final.view, timeline.events))}</div>`;
}

/** @type {(timeline: Timeline) => Series} */
const scoresOf = ({ positions, last }) => ({
  title: t("replay.scores"),
  points: positions.flatMap((position, index) =>
    index === 0 || index === last || has(position, "score") ? { index, values: position.view.scores } : [],
  ),
  stepped: true,
  format: String,
});
