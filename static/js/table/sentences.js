// Turns events into the lines of the log.

/** @import { MatchEvent, View } from "../live/protocol.js" */
import { t } from "../lib/text.js";
import { cardName } from "./cards.js";
import { listed, nameOf, pointsText } from "./owners.js";
import { placeName, way } from "./places.js";

/** @typedef {{text: string, type: string, owner: number | undefined, at: number}} Line `at` indexes its first event. */

const UNSPOKEN = new Set(["end", "join", "leave"]);
const COUNTED = new Set(["place", "move", "recall"]);

/**
 * Like steps in a row become one line.
 * @param {View} view
 * @param {MatchEvent[]} events
 * @returns {Line[]}
 */
export function lines(view, events) {
  /** @type {MatchEvent[]} */
  const merged = [];
  for (const [at, event] of events.entries()) {
    const last = merged.at(-1);
    const alike =
      last && ["type", "seat", "owner", "from", "to"].every((field) => last[field] === event[field]);
    if (alike && COUNTED.has(event.type)) last.count += 1;
    else merged.push({ count: 1, ...event, at });
  }
  return merged
    .filter(({ type }) => !UNSPOKEN.has(type))
    .map((event) => ({
      text: sentence(view, event),
      type: event.type,
      owner: ["march", "discard"].includes(event.type) ? view.seats.length : (event.seat ?? event.owner),
      at: event.at,
    }));
}

/** @type {(view: View, event: MatchEvent) => string} */
function sentence(view, event) {
  const { type, seat, owner, region, from, to = region, card } = event;
  /** @type {(key: string, more?: Record<string, unknown>) => string} */
  const say = (key, more) =>
    t(`log.${key}`, {
      ...event,
      name: nameOf(view, seat ?? owner),
      owner: nameOf(view, owner),
      place: (event.place ?? to) && placeName(event.place ?? to),
      from: from && way("from", from),
      to: to && way("to", to),
      card: card && cardName(card),
      ...more,
    });
  switch (type) {
    case "march":
      return say(event.count === 0 ? "march_barred" : "march");
    case "offer":
      return say(type, { cards: listed(event.cards.map(cardName)) });
    case "move":
      return say(seat === owner ? "move_own" : "move");
    case "shift":
      return say(event.cause === "veto" ? "shift_back" : "shift");
    case "king":
      return say(seat === null ? "king_starts" : "king");
    case "veto":
      return say(event.kept > 0 ? "veto_partly" : "veto", {
        against: nameOf(view, event.against),
        count: event.kept,
      });
    case "discs":
      return say(type, { discs: discs(view, event.regions) });
    case "score":
      return say(type, {
        points: pointsText(view, event.points) || t("table.no_points"),
        notes: notes(view, event),
      });
    case "finish":
      return say(type, {
        names: listed(event.winners.map(nameOf.bind(null, view))),
        count: event.winners.length,
      });
    case "retrieve":
    case "disc":
      return say((event.value ?? region) ? `${type}_shown` : type);
    case "resign":
      return say(event.bot ? "resign_to_bot" : "resign");
    default:
      return say(type);
  }
}

/** @type {(view: View, regions: (string | null)[]) => string} */
const discs = (view, regions) =>
  regions
    .flatMap((region, seat) =>
      region ? t("log.disc_of", { name: nameOf(view, seat), place: placeName(region) }) : [],
    )
    .join(", ");

/** @type {(view: View, event: MatchEvent) => string} A scoring's bonuses, and what an opened Castillo held. */
function notes(view, { place, counts, king, grande }) {
  const held = /** @type {number[]} */ (counts).flatMap((count, owner) =>
    place === "castillo" && count > 0 ? t("table.place.group", { name: nameOf(view, owner), count }) : [],
  );
  const all = [...held, king && t("log.king_bonus"), grande && t("log.grande_bonus")].filter(Boolean);
  return all.length > 0 ? ` (${all.join(", ")})` : "";
}
