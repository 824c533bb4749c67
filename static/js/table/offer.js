/** @import { Scene } from "./table.js" */
import { classMap, html, repeat } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { emblem } from "./art.js";
import { CARDS, cardInPlay, cardName, cardText } from "./cards.js";
import { nameOf, pointsRow, shapeOf } from "./owners.js";

/** @param {Scene} scene This round's action cards or, once they are gone, how a general scoring goes. */
export function offer(scene) {
  const cards = Object.keys(scene.view.offer).sort((a, b) => CARDS[a].number - CARDS[b].number);
  if (cards.length > 0) return repeat(cards, String, (card) => actionCard(scene, card));
  // A replay also stops between one round and the next round's cards.
  if (scene.view.status === "playing" && !scene.view.asked && !scene.unfolding.current) {
    return html`<p class="general-scoring muted">${t("replay.no_cards_yet")}</p>`;
  }
  return html`<div class="general-scoring">
    <h2>${t("log.scoring")}</h2>
    <ol>${["discs", "castillo", "regions"].map((step) => html`<li>${t(`table.scoring.${step}`)}</li>`)}</ol>
  </div>`;
}

/** @type {(scene: Scene, card: string) => unknown} */
function actionCard({ view, store, decision }, card) {
  const { number } = CARDS[card];
  const taker = view.offer[card];
  const inPlay = cardInPlay(view) === card;
  const move = inPlay ? "special" : `take ${card}`;
  const forecast = view.forecast[card];
  const classes = {
    [`stack-${number}`]: true,
    lit: !inPlay && decision.offers(move),
    chosen: decision.chosen === move,
    hinted: store.hint?.moves.includes(`take ${card}`) ?? false,
    "in-play": inPlay,
    spent: taker !== null && !inPlay,
  };
  const touch = () => (classes.spent ? decision.refuse([], "card_gone") : decision.play(move));
  return html`<button type="button" class="action-card ${classMap(classes)}" data-card=${card}
    aria-disabled=${!decision.offers(move)} @click=${touch}>
    ${emblem(number)}
    <span class="card-head">
      <span class="card-name">${cardName(card)}</span>
      <span class="card-number" role="img" title=${t("table.places", { count: number })}
        aria-label=${t("table.places", { count: number })}>${number}</span>
    </span>
    <span class="card-text">${cardText(card)}</span>
    <span class="card-foot">
      ${
        forecast && !classes.spent
          ? html`<span class="forecast">
              ${t(card.startsWith("score_choice") ? "table.forecast_best" : "table.forecast")}
              ${pointsRow(view, forecast, store.you?.seat)}
            </span>`
          : ""
      }
      ${taker === null ? "" : html`<span class="taker">${shapeOf(view, taker)}<bdi>${nameOf(view, taker)}</bdi></span>`}
      ${
        view.dummy?.discards === card
          ? html`<span class="taker doomed">${shapeOf(view, view.seats.length)}${t("table.dummy_discards")}</span>`
          : ""
      }
    </span>
  </button>`;
}
