/** @import { MatchEvent } from "../live/protocol.js" */
/** @import { Position } from "./timeline.js" */
import { t } from "../lib/text.js";
import { cardName } from "../table/cards.js";
import { nameOf, pointsText } from "../table/owners.js";
import { lines } from "../table/sentences.js";

/** @param {Position} position What its move did, in a line or two. The log has all of it. */
export function caption(position) {
  const { view, events, by, move } = position;
  if (events.some(({ type }) => type === "home")) return t("replay.set_up");
  const scores = events.filter(({ type }) => type === "score");
  const others = events.filter(({ type }) => !["round", "shift", "score", "first", "scoring"].includes(type));
  const told = lines(view, scores.length > 0 ? [] : others).map(({ text }) => text);
  if (scores.length > 0) {
    const points = view.scores.map((_, seat) => sum(scores, seat));
    const source = scores[0].card ? cardName(scores[0].card) : t("log.scoring");
    told.push(`${source}: ${pointsText(view, points) || t("table.no_points")}`);
  } else if (typeof by === "number" && (move === "end" || move === "done")) {
    told.unshift(t(`replay.${move}`, { name: nameOf(view, by) }));
  }
  return [...told, standInNote(position)].filter(Boolean).join(" ");
}

/** @param {Position} position For a move that a bot made under the name of someone who resigned. */
export const standInNote = ({ view, by, bot }) =>
  bot && typeof by === "number" && view.seats[by]?.resigned ? t("replay.by_bot") : "";

/** @type {(scores: MatchEvent[], seat: number) => number} */
const sum = (scores, seat) => scores.reduce((total, { points }) => total + points[seat], 0);
