/** @import { View } from "../live/protocol.js" */
import { html, svg } from "../lib/lit.js";
import { position, SPOTS, VIEW_BOX } from "./places.js";

// Arrows stop short of a plaque's middle, and numbers stand over its name, so that neither covers a count.
const CLEARANCE = 52;

/**
 * Draws moves on the map, numbered in order: a hint, the steps that a Veto could take back, a review's better turn.
 * @param {string[]} moves in the notation; those that touch no place keep their number and are not drawn
 * @param {View} view the position before them
 */
export function routes(moves, view) {
  if (moves.length === 0) return "";
  /** @type {Map<string, number[]>} */
  const numbers = new Map();
  /** @type {Set<string>} */
  const arrows = new Set();
  for (const [index, move] of moves.entries()) {
    const words = move.split(" ");
    const to = words[words.length - 1];
    if (!(to in SPOTS)) continue;
    numbers.set(to, [...(numbers.get(to) ?? []), index + 1]);
    const from = origin(words, view);
    if (from && from !== to) arrows.add(arrow(SPOTS[from], SPOTS[to]));
  }
  return html`<svg class="routes" viewBox=${VIEW_BOX} preserveAspectRatio="none" aria-hidden="true">
      ${[...arrows].map((path) => svg`<path class="under" d=${path} /><path d=${path} />`)}
    </svg>
    ${[...numbers].map(
      ([place, steps]) =>
        html`<span class="route-steps" data-at=${place} aria-hidden="true" .style=${position(SPOTS[place])}>
          ${steps.map((step) => html`<span class="step">${step}</span>`)}
        </span>`,
    )}`;
}

/** @type {(words: string[], view: View) => string | null | undefined} */
function origin([verb, second, third], view) {
  if (verb === "move") return third;
  if (verb === "tile") return view.tiles[second];
  if (verb === "grande") return view.turn === null ? null : view.grandes[view.turn];
  return verb === "king" ? view.king : null;
}

/** @type {(from: number[], to: number[]) => string} A bowed line with a head. */
function arrow([x1, y1], [x2, y2]) {
  const angle = Math.atan2(y2 - y1, x2 - x1);
  /** @type {(x: number, y: number, turn: number, length: number) => number[]} */
  const away = (x, y, turn, length) => [
    x + Math.cos(angle + turn) * length,
    y + Math.sin(angle + turn) * length,
  ];
  const bow = away((x1 + x2) / 2, (y1 + y2) / 2, -Math.PI / 2, Math.hypot(x2 - x1, y2 - y1) / 5);
  const [x, y] = away(x2, y2, Math.PI + 0.38, CLEARANCE);
  const barbs = [0.9, -0.14].map((turn) => away(x, y, Math.PI + turn, 22));
  return `M${away(x1, y1, -0.38, CLEARANCE)}Q${bow} ${x},${y}M${barbs[0]}L${x},${y} ${barbs[1]}`;
}
