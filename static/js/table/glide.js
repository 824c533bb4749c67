// Pieces glide by transforms alone, over a board that already shows the new position.

/** @import { MatchEvent, View } from "../live/protocol.js" */
import { render } from "../lib/lit.js";
import { markOf, transfer } from "./changes.js";
import { shapeOf } from "./owners.js";

const TIMING = { duration: 480, easing: "cubic-bezier(.3, 0, .2, 1)" };
const STAGGER_MS = 90;

/**
 * Notes where things stand; call it before the events are drawn.
 * @param {HTMLElement} root
 * @param {View} view
 * @param {MatchEvent[]} events
 * @returns {() => void} starts the glides; call it once they are drawn
 */
export function prepareGlides(root, view, events) {
  /** @type {(selector: string) => DOMRect | undefined} */
  const box = (selector) => root.querySelector(selector)?.getClientRects()[0];
  /** @type {(owner: number, place: string) => DOMRect | undefined} */
  const spot = (owner, place) =>
    box(`[data-spot="${place}"] [data-owner="${owner}"]`) ??
    box(`[data-spot="${place}"], [data-spot="${owner} ${place}"]`) ??
    box(`[data-seat="${owner}"]`);
  const transfers = events
    .flatMap((event) => transfer(event, view.seats.length) ?? [])
    .filter(({ count }) => count > 0)
    .map((moved) => ({ ...moved, start: spot(moved.owner, moved.from) }));
  const marks = events
    .flatMap((event) => markOf(event) ?? [])
    .map((mark) => `[data-mark="${mark}"]`)
    .map((selector) => ({ selector, start: box(selector) ?? box(".in-play") }));

  return () => {
    const ends = transfers.map(({ owner, to }) => spot(owner, to));
    for (const { selector, start } of marks) {
      const end = box(selector);
      if (!start || !end) continue;
      const from = `translate(${start.x - end.x}px, ${start.y - end.y}px)`;
      root.querySelector(selector)?.animate({ transform: [from, "none"] }, TIMING);
    }
    for (const [index, { owner, count, start }] of transfers.entries()) {
      const end = ends[index];
      if (start && end)
        fly(shapeOf(view, owner, count > 1 ? count : undefined), start, end, index * STAGGER_MS);
    }
  };
}

/** @type {(piece: unknown, start: DOMRect, end: DOMRect, delay: number) => void} */
function fly(piece, start, end, delay) {
  const flyer = document.createElement("div");
  flyer.className = "flyer";
  render(piece, flyer);
  document.body.append(flyer);
  /** @param {DOMRect} box */
  const at = (box) => `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px)`;
  const frames = { transform: [at(start), at(end)], opacity: [1, 1, 1, 1, 1, 0.4] };
  flyer.animate(frames, { ...TIMING, delay }).onfinish = () => flyer.remove();
}
