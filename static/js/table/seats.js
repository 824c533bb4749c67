/** @import { Scene } from "./table.js" */
import { classMap, html, repeat } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { isDummy, nameOf, shapeOf, signed } from "./owners.js";
import { placeName } from "./places.js";

/** @param {Scene} scene The owners, in turn order once it is known. */
export function seats(scene) {
  const { view } = scene;
  const owners = view.order.length > 0 ? view.order : [...view.province.keys()];
  return html`<ol class="owners ${owners.length > 3 ? "many" : ""}">
    ${repeat(owners, String, (owner) => (isDummy(view, owner) ? dummyRow(scene, owner) : seatRow(scene, owner)))}
  </ol>`;
}

/** @type {(scene: Scene, seat: number) => unknown} */
function seatRow(scene, seat) {
  const { view, store, decision, unfolding, changes } = scene;
  const player = view.seats[seat];
  const classes = {
    asked: view.asked?.seats.includes(seat) ?? false,
    you: store.you?.seat === seat,
    away: !player?.bot && view.status === "playing" && store.presence?.seats.includes(seat) === false,
  };
  const tags = [
    classes.you && t("table.you"),
    player?.bot && !player.resigned && t("table.computer"), // both would not fit
    classes.away && t("table.away"),
    player?.resigned && t("table.resigned"),
  ].filter(Boolean);
  const gain = decision.gain(decision.chosen ?? decision.pointed)?.[seat];
  const fresh = (changes.points.get(seat) ?? 0) - unfolding.unpaid(seat);
  return html`<li class="owner ${classMap(classes)}" data-seat=${seat}>
    <span class="owner-shape" data-spot="${seat} court">${shapeOf(view, seat)}</span>
    ${view.start === seat && view.status === "playing" ? html`<span class="start-marker" role="img" title=${t("table.starts")} aria-label=${t("table.starts")}></span>` : ""}
    <span class="owner-name"><bdi>${nameOf(view, seat)}</bdi><small>${tags.join(" · ")}</small></span>
    <span class="stock">
      <span>${t("table.court")} <b>${view.court[seat]}</b></span>
      <span class="province" data-spot="${seat} province">${t("table.province")} <b>${view.province[seat]}</b></span>
      ${view.vetoes[seat].map((round) => html`<span class="veto" title=${t("table.veto_until", { round })}>${t("card.veto.name")}</span>`)}
    </span>
    ${powerCard(view.power[seat])}
    <span class="score">
      ${fresh > 0 ? html`<small class="fresh" aria-hidden="true">${signed(fresh)}</small>` : ""}
      <b>${view.scores[seat] - unfolding.unpaid(seat)}</b><span class="visually-hidden">${t("table.points")}</span>
    </span>
    ${
      view.status === "playing"
        ? html`<span class="outlook ${gain ? "changing" : ""}" title=${t("table.outlook_means")}>
            ${signed(outlook(view, seat) + (gain ?? 0))} <span>${gain ? `(${signed(gain)})` : t("table.outlook")}</span>
          </span>`
        : ""
    }
  </li>`;
}

/** @type {(scene: Scene, owner: number) => unknown} */
function dummyRow({ view, store }, owner) {
  const round = store.events.slice(store.events.findLastIndex((event) => event.type === "round"));
  const marched = round.filter((event) => event.type === "march" && event.count > 0);
  return html`<li class="owner dummy" data-seat=${owner}>
    <span class="owner-shape" data-spot="${owner} province">${shapeOf(view, owner)}</span>
    <span class="owner-name">${nameOf(view, owner)}</span>
    <span class="stock"><span>${t("table.supply")} <b>${view.province[owner]}</b></span></span>
    ${powerCard(view.power[owner])}
    <span class="marched">
      ${marched.length > 0 ? html`<span>${t("table.marched")}</span> ${marched.map(({ region }) => placeName(region)).join(", ")}` : ""}
    </span>
  </li>`;
}

/** @param {number | null} value */
const powerCard = (value) =>
  value
    ? html`<span class="played-power"><span class="visually-hidden">${t("table.power_card")}</span> ${value}</span>`
    : html`<span class="played-power none"></span>`;

/** @type {(view: import("../live/protocol.js").View, seat: number) => number} What all places would pay the seat now. */
const outlook = ({ pays }, seat) =>
  Object.values(pays).reduce((sum, points) => sum + (points?.[seat] ?? 0), 0);
