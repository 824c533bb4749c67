/** @import { MatchEvent, View } from "../live/protocol.js" */
/** @import { Scene } from "./table.js" */
import { html } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { CARDS, cardName, cardText } from "./cards.js";
import { powerStrip } from "./hand.js";
import { listed, nameOf, shapeOf } from "./owners.js";
import { placeName } from "./places.js";

/** @param {Scene} scene All that is public and not on the board. */
export const lookup = ({ view, store }) =>
  html`${dummy(view)}
    <h3>${t("table.lookup.played")}</h3>
    ${view.seats.map((_, seat) => player(view, seat, store.you?.seat === seat ? store.you.hand : view.hands?.[seat]))}
    <h3>${t("table.lookup.deck")}</h3>
    ${cardList(view.deck)}
    <h3>${t("table.lookup.gone")}</h3>
    ${cardList(gone(store.events))}`;

/** @param {View} view */
const dummy = ({ dummy, province }) =>
  dummy
    ? html`<h3>${t("table.lookup.dummy")}</h3>
        <p>${t("table.supply")} <b>${province.at(-1)}</b></p>
        <p>${t("table.lookup.regions", { regions: listed(dummy.regions.map(placeName)) || t("table.none") })}</p>
        <p>${t("table.lookup.power")}</p>
        ${powerStrip(dummy.power, t("table.lookup.power"))}`
    : "";

/** @type {(view: View, seat: number, hand?: number[]) => unknown} */
function player(view, seat, hand) {
  const bot = view.seats[seat]?.bot;
  const facts = [
    bot && t("waiting.bot", { level: t(`level.${bot}`) }),
    t("table.lookup.hand", { count: view.hand_sizes[seat] }),
    `${t("table.court")} ${view.court[seat]}`,
    `${t("table.province")} ${view.province[seat]}`,
    view.start === seat && t("table.starts"),
    ...view.vetoes[seat].map((round) => t("table.veto_until", { round })),
  ];
  return html`<p>${shapeOf(view, seat)} <b><bdi>${nameOf(view, seat)}</bdi></b>
      <span class="muted">${facts.filter(Boolean).join(" · ")}</span></p>
    ${powerStrip(view.played[seat].concat(view.power[seat] ?? []), t("table.lookup.played"))}
    ${hand ? html`<p class="muted">${t("table.lookup.held")}</p>${powerStrip(hand, t("table.lookup.held"))}` : ""}`;
}

/** @param {MatchEvent[]} events The cards of earlier rounds, but for the King's, which comes back. */
function gone(events) {
  /** @type {Record<string, number>} */
  const copies = {};
  const offers = events.filter((event) => event.type === "offer").slice(0, -1);
  for (const card of offers.flatMap((event) => event.cards)) {
    if (card !== "king") copies[card] = (copies[card] ?? 0) + 1;
  }
  return copies;
}

/** @param {Record<string, number>} copies */
function cardList(copies) {
  const cards = Object.keys(CARDS).filter((card) => copies[card] > 0);
  if (cards.length === 0) return html`<p class="muted">${t("table.none")}</p>`;
  return html`<ul class="card-list">
    ${cards.map(
      (card) => html`<li class="stack-${CARDS[card].number}">
        <span class="card-number">${CARDS[card].number}</span>
        <span><b>${cardName(card)}${copies[card] > 1 ? ` ×${copies[card]}` : ""}</b>
          <span class="muted">${cardText(card)}</span></span>
      </li>`,
    )}
  </ul>`;
}
