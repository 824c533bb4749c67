/** @import { MatchEvent, Operation, View } from "../live/protocol.js" */
import { api } from "../lib/api.js";
import { patched } from "../live/patch.js";

/** @typedef {{at: number, by?: number | "chance", move?: string, bot?: boolean, events: MatchEvent[]}} Step */
/** @typedef {Step & {ended: boolean, view: View, steps: (Step & {patch: Operation[]})[]}} Served */
/** @typedef {Step & {view: View, told: number}} Position `at` counts the moves so far, and `told` the events. */
/** @typedef {"move" | "turn" | "round" | "scoring"} Unit */

/** @type {(position: Position, type: string) => boolean} */
export const has = ({ events }, type) => events.some((event) => event.type === type);

/** @type {Record<Unit, (position: Position, before: Position) => boolean>} Where a step of each size stops. */
const STOPS = {
  move: () => true,
  turn: (position, before) =>
    has(position, "end") || (position.view.turn !== null && before.view.turn === null),
  round: (position) => has(position, "round"),
  scoring: (position) => has(position, "score"),
};

export const UNITS = /** @type {Unit[]} */ (Object.keys(STOPS));

/** Every position of a match, ready to draw. A patch copies only what it changes, so all of them are kept. */
export class Timeline {
  /** @type {Position[]} */
  positions = [];
  /** @type {MatchEvent[]} */
  events = [];

  /** @param {string} matchId */
  static async load(matchId) {
    return new Timeline(await api("GET", `api/matches/${matchId}/replay`));
  }

  /** @param {Served} served */
  constructor({ ended, steps, ...first }) {
    this.ended = ended;
    let { view } = first;
    for (const { patch, ...step } of [{ ...first, patch: [] }, ...steps]) {
      view = patched(view, patch);
      this.events.push(...step.events);
      this.positions.push({ ...step, view, told: this.events.length });
    }
    this.last = this.positions.length - 1;
    this.final = this.positions[this.last];
  }

  /** Whether there is a board to show. */
  get begun() {
    return this.final.view.round > 0 && this.final.view.seats.every(Boolean);
  }

  /** @param {number} moves The index of the position after so many moves, or else of the nearest before. */
  indexAt(moves) {
    return Math.max(
      0,
      this.positions.findLastIndex(({ at }) => at <= moves),
    );
  }

  /**
   * The index one step on or back. The first and the last position are always stops.
   * @param {number} index
   * @param {number} direction 1 or -1
   * @param {Unit} unit
   */
  next(index, direction, unit) {
    for (let next = index + direction; next > 0 && next < this.last; next += direction) {
      if (STOPS[unit](this.positions[next], this.positions[next - 1])) return next;
    }
    return direction > 0 ? this.last : 0;
  }
}
