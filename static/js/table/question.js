// The words of the prompt bar: whose decision it is, and what to do.

/** @import { View } from "../live/protocol.js" */
/** @import { Scene } from "./table.js" */
import { t } from "../lib/text.js";
import { cardInPlay, cardName, cardText, RECRUITS } from "./cards.js";
import { optionsFrom } from "./choices.js";
import { listed, nameOf, ownerOf, pointsText } from "./owners.js";
import { placeName, SPOTS, way } from "./places.js";

/** @typedef {[title: string, detail: string]} Question */

/**
 * A move as an instruction, such as "Move the King to Toledo".
 * @param {View} view
 * @param {string} move
 */
export function moveText(view, move) {
  const [verb, ...words] = move.split(" ");
  const last = words[words.length - 1] ?? "";
  const named = last in SPOTS || last === "court";
  return t(`table.move.${move === "veto 0" ? "veto_all" : verb}`, {
    value: words[0],
    count: Number(words[0]),
    name: nameOf(view, ownerOf(view, words[0])),
    card: cardName(verb === "take" ? last : (cardInPlay(view) ?? "king")),
    place: named && placeName(last),
    to: named && way("to", last),
    from: named && way("from", verb === "move" ? words[1] : last),
  });
}

/** @type {(scene: Scene) => Question} */
export function question(scene) {
  const { view, store, decision, unfolding } = scene;
  if (view.status !== "playing") return [unfolding.current ? t("log.scoring") : outcome(view), ""];
  if (!decision.prompt) return waiting(scene);
  if (decision.confirming) {
    const { move, why } = decision.confirming;
    const [verb, value] = move.split(" ");
    const detail = verb === "power" ? "power" : why;
    const count = verb === "power" ? RECRUITS[Number(value)] : (view.asked?.left ?? 0);
    return [`${moveText(view, move)}?`, t(`table.confirm.${detail}`, { count })];
  }
  if (decision.picking) return [t("table.ask.whose", { from: way("from", decision.picking) }), ""];
  const [verb, owner, from] = decision.held?.split(" ") ?? [];
  if (verb === "move" || verb === "place") {
    const name = nameOf(view, verb === "move" ? ownerOf(view, owner) : (store.you?.seat ?? 0));
    return [t("table.ask.where"), t("table.ask.where.detail", { name, from: way("from", from ?? "court") })];
  }
  return asking(scene, decision.prompt);
}

/** @type {(scene: Scene, prompt: import("../live/protocol.js").Prompt) => Question} */
function asking({ view, decision }, prompt) {
  const { left, own, foreign, owner, purpose, choice, steps } = view.asked ?? {};
  const card = cardInPlay(view) ?? "king";
  /** @type {(key: string, params?: Record<string, unknown>) => Question} */
  const ask = (key, params) => [t(`table.ask.${key}`, params), t(`table.ask.${key}.detail`, params)];
  const canPlace = optionsFrom(prompt, "place").length > 0;
  switch (prompt.kind) {
    case "turn": {
      const count = Math.min(left ?? 0, view.court[view.turn ?? 0]);
      if (canPlace) return ask("place", { count });
      return decision.offers("special") ? [t("table.ask.special"), cardText(card)] : ask("end");
    }
    case "move":
      if (optionsFrom(prompt, "move").length === 0) return ask("place_anywhere", { count: left });
      if (canPlace) return ask("move_or_place");
      if (own) return ask("move_split", { own, foreign });
      return left ? ask("move", { count: left }) : ask("move_any");
    case "recruit":
      return ask("recruit", { count: view.province[view.turn ?? 0] });
    case "take":
      return ask("take", { count: view.court[view.turn ?? 0] });
    case "disc":
      return ask(`disc.${purpose}`);
    case "veto": {
      const title = t("table.ask.veto", { name: nameOf(view, view.turn ?? 0), card: cardName(card) });
      const stake = steps?.length === 1 ? steps[0] : choice;
      if (stake) return [title, moveText(view, stake)];
      return [title, steps?.length ? t("table.ask.veto.steps") : cardText(card)];
    }
    default:
      return ask(prompt.kind, { count: left, name: nameOf(view, owner ?? 0) });
  }
}

/** @type {(scene: Scene) => Question} */
function waiting({ view, store }) {
  const { kind = "turn", seats = [] } = view.asked ?? {};
  const names = listed(seats.map((seat) => nameOf(view, seat)));
  const card = cardInPlay(view);
  const title = t(`table.wait.${kind}`, { names, count: seats.length });
  if (store.you?.disc) return [title, t("table.disc_set", { place: placeName(store.you.disc) })];
  return [title, card ? `${cardName(card)}: ${cardText(card)}` : ""];
}

/** @param {View} view */
export function outcome(view) {
  const names = listed(view.winners.map((seat) => nameOf(view, seat)));
  return view.status === "finished"
    ? t("table.wins", { names, count: view.winners.length })
    : t("table.abandoned");
}

/** @param {Scene} scene What the move that is pointed at, or being confirmed, would change. */
export function consequence({ view, decision }) {
  const gain = decision.gain(decision.chosen ?? decision.pointed);
  return gain?.some(Boolean) ? t("table.would_change", { points: pointsText(view, gain) }) : "";
}
