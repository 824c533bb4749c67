/** @import { MatchEvent } from "../live/protocol.js" */

/** @typedef {{owner: number, from: string, to: string, count: number}} Transfer */
/** @typedef {{since: number, pieces: Map<string, number>, points: Map<number, number>, marks: Set<string>}} Changes */

const DECISIONS = new Set(
  "power recruit recall take place special move king grande tile evict retrieve disc allow veto end".split(
    " ",
  ),
);

/**
 * The Caballeros that an event moved, if any.
 * @param {MatchEvent} event
 * @param {number} dummy its number as an owner
 * @returns {Transfer | null}
 */
export function transfer({ type, seat, owner = seat, from, to, region, count = 1 }, dummy) {
  if (type === "march") return { owner: dummy, from: "province", to: region, count };
  if (type === "recruit") return { owner, from: "province", to: "court", count };
  if (type === "recall") return { owner, from, to: "court", count };
  if (type === "place") return { owner, from: "court", to, count };
  return type === "move" || type === "shift" ? { owner, from, to, count } : null;
}

/**
 * What has changed since a seat's last decision or, for a spectator, since the latest turn or round began.
 * `pieces` is keyed by owner and place; `marks` has the King, Grandes and tiles that moved.
 * @param {MatchEvent[]} events
 * @param {number | undefined} seat
 * @param {number} dummy
 * @returns {Changes}
 */
export function changesSince(events, seat, dummy) {
  const last = events.findLastIndex((event) =>
    seat === undefined
      ? event.type === "take" || event.type === "round"
      : DECISIONS.has(event.type) && (event.seat ?? (event.type === "power" && event.owner)) === seat,
  );
  /** @type {Changes} */
  const changes = { since: last + 1, pieces: new Map(), points: new Map(), marks: new Set() };
  /** @type {<K>(tally: Map<K, number>, key: K, amount: number) => void} */
  const add = (tally, key, amount) => tally.set(key, (tally.get(key) ?? 0) + amount);
  for (const event of events.slice(changes.since)) {
    const moved = transfer(event, dummy);
    if (moved) add(changes.pieces, `${moved.owner} ${moved.from}`, -moved.count);
    if (moved) add(changes.pieces, `${moved.owner} ${moved.to}`, moved.count);
    if (event.type === "score")
      for (const [scorer, points] of event.points.entries()) add(changes.points, scorer, points);
    const mark = markOf(event);
    if (mark && event.seat !== null) changes.marks.add(mark);
  }
  return changes;
}

/**
 * How many of each owner have just gone into the Castillo: in the turn under way, or from `since` if that is earlier.
 * @param {MatchEvent[]} events
 * @param {number} since
 * @param {number} dummy
 * @returns {[owner: number, count: number][]}
 */
export function justDropped(events, since, dummy) {
  const turn = events.findLastIndex(({ type }) => type === "take" || type === "end");
  const start = events[turn]?.type === "take" ? Math.min(turn, since) : since;
  const counts = Array(dummy + 1).fill(0);
  for (const moved of events.slice(start).map((event) => transfer(event, dummy))) {
    if (moved?.to === "castillo") counts[moved.owner] += moved.count;
    if (moved?.from === "castillo") counts[moved.owner] -= moved.count;
  }
  return [...counts.entries()].filter(([, count]) => count > 0);
}

/** @param {MatchEvent} event The name of the King, Grande or tile that it moved, as in `data-mark`. */
export function markOf({ type, seat, tile }) {
  if (type === "grande") return `grande ${seat}`;
  if (type === "tile") return `tile ${tile}`;
  return type === "king" ? "king" : null;
}
