// One line a seat over the whole match, with a cursor at the position on show.

/** @import { ReplayStore } from "./replay-store.js" */
/** @import { Timeline } from "./timeline.js" */
import { guard, html, svg } from "../lib/lit.js";
import { colourOf, nameOf, shapeOf } from "../table/owners.js";
import { SHAPES } from "../table/shape.js";
import { has } from "./timeline.js";

/** @typedef {{index: number, values: number[]}} Point A position's index, and a figure by seat. */
/** @typedef {{title: string, points: Point[], stepped: boolean, format: (value: number) => string}} Series */

const [WIDTH, HEIGHT] = [300, 140];
const [LEFT, RIGHT, TOP, BOTTOM] = [26, 284, 8, 124];
const MARK = 12;

/**
 * @param {ReplayStore} store
 * @param {Series} series keep it the same object, and the lines are drawn once
 */
export function graph(store, series) {
  const { timeline, index } = store;
  const { view } = timeline.final;
  const { values } = series.points.findLast((point) => point.index <= index) ?? series.points[0];
  const cursor = xOf(timeline, index);
  /** @param {MouseEvent} event */
  const seek = ({ currentTarget, clientX }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    const share = (((clientX - box.left) / box.width) * WIDTH - LEFT) / (RIGHT - LEFT);
    store.seek(Math.round(Math.min(1, Math.max(0, share)) * timeline.last));
  };
  /** @param {PointerEvent} event A finger may be scrolling, so only a mouse drags. */
  const drag = (event) => event.pointerType === "mouse" && event.buttons === 1 && seek(event);
  return html`<figure class="graph paper">
    <figcaption>${series.title}</figcaption>
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${series.title} @click=${seek} @pointermove=${drag}>
      ${guard([timeline, series], () => plot(timeline, series))}
      <path class="cursor" d="M${cursor} ${TOP - 4}V${BOTTOM}" />
    </svg>
    <ul>
      ${values.map(
        (value, seat) =>
          html`<li>${shapeOf(view, seat)}<bdi>${nameOf(view, seat)}</bdi><b>${series.format(value)}</b></li>`,
      )}
    </ul>
  </figure>`;
}

/** @type {(timeline: Timeline, index: number) => number} */
const xOf = ({ last }, index) => LEFT + ((RIGHT - LEFT) * index) / (last || 1);

/** @type {(timeline: Timeline, series: Series) => unknown} */
function plot(timeline, { points, stepped }) {
  const levels = scale(points.flatMap(({ values }) => values));
  const [low, high] = [levels[0], levels[levels.length - 1]];
  /** @param {number} value */
  const yOf = (value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const ends = points[points.length - 1].values.map(yOf);
  const marks = spread(ends);
  return svg`
    ${levels.map(
      (level) => svg`<path class="level ${level ? "" : "zero"}" d="M${LEFT} ${yOf(level)}H${RIGHT}" />
        <text x=${LEFT - 4} y=${yOf(level) + 3.5} text-anchor="end">${String(level).replace("-", "−")}</text>`,
    )}
    ${timeline.positions.map((position, index) =>
      has(position, "round")
        ? svg`<path class="level" d="M${xOf(timeline, index)} ${TOP}V${BOTTOM + 12}" />
          <text x=${xOf(timeline, index) + 3} y=${BOTTOM + 12}>${position.view.round}</text>`
        : "",
    )}
    ${ends.map((_, seat) => {
      const { fill, path } = SHAPES[colourOf(timeline.final.view, seat)];
      const corners = points.map(({ index, values }) => [xOf(timeline, index), yOf(values[seat])]);
      const line = `M${corners[0]}${corners.map(([x, y]) => (stepped ? `H${x}V${y}` : `L${x} ${y}`)).join("")}`;
      return svg`<path class="edge" d=${line} /><path class="series" d=${line} stroke=${fill} />
        <path class="mark" d=${path} fill=${fill}
          transform="translate(${RIGHT + 3} ${marks[seat] - MARK / 2}) scale(${(MARK - 1) / 32})" />`;
    })}`;
}

/** @param {number[]} values Round figures that span them and zero. */
function scale(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(5, ...values)];
  const step = [5, 10, 20, 25, 50].find((each) => (high - low) / each <= 5) ?? 100;
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** @param {number[]} heights The same, moved apart so that no shape covers another. */
function spread(heights) {
  const moved = [...heights];
  const order = [...heights.keys()].sort((a, b) => heights[a] - heights[b]);
  let above = Number.NEGATIVE_INFINITY;
  for (const [rank, seat] of order.entries()) {
    const lowest = BOTTOM - MARK * (order.length - 1 - rank);
    above = Math.min(lowest, Math.max(heights[seat], above + MARK));
    moved[seat] = above;
  }
  return moved;
}
