/** @import { Decision } from "./decision.js" */
/** @import { Scene } from "./table.js" */
import { classMap, html, repeat } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { banner, crown } from "./art.js";
import { justDropped } from "./changes.js";
import { lingers } from "./gestures.js";
import { colourOf, nameOf, ownerOf, pointsRow, pointsText, shapeOf, signed } from "./owners.js";
import { placeName, position, SPOTS } from "./places.js";

/**
 * The listeners that a place's outline and its plaque share.
 * @param {Decision} decision
 * @param {string} place
 */
export function touching(decision, place) {
  /** @param {Event} event */
  const ownerAt = ({ target }) => {
    const owner = /** @type {Element} */ (target).closest("[data-owner]")?.getAttribute("data-owner");
    return owner ? Number(owner) : undefined;
  };
  return {
    click: (/** @type {Event} */ event) => decision.touchPlace(place, ownerAt(event)),
    enter: (/** @type {Event} */ event) => lingers(event) && decision.pointAt(moveAt(decision, place)),
    leave: () => decision.pointAt(null),
  };
}

/** @type {(decision: Decision, place: string) => string | null} The move that a touch would play, if just one. */
function moveAt(decision, place) {
  const choices = decision.choices.get(place);
  return choices?.length === 1 && choices[0].whole ? choices[0].words : null;
}

/**
 * A place's name, pay table and pieces: HTML over the map, so that figures keep their size on a phone.
 * @param {Scene} scene
 * @param {string} place
 */
export function plaque(scene, place) {
  const { view, store, decision, unfolding, changes } = scene;
  const { click, enter, leave } = touching(decision, place);
  const move = moveAt(decision, place);
  const scored = unfolding.current?.place === place ? unfolding.current : null;
  const gain = scored?.points ?? decision.gain(move);
  const tile = Object.keys(view.tiles).find((each) => view.tiles[each] === place);
  const [first, ...others] = view.tables[place];
  const classes = {
    lit: decision.choices.has(place),
    chosen: decision.picking === place || (move !== null && decision.chosen === move),
    scored: scored !== null,
  };
  /** @param {string} mark */
  const moved = (mark) => (changes.marks.has(mark) ? "moved" : "");
  return html`<button type="button" class="plaque ${classMap(classes)}" data-place=${place} .style=${position(SPOTS[place])}
    aria-label=${description(scene, place, gain)} aria-disabled=${!classes.lit}
    @click=${click} @pointerenter=${enter} @focus=${enter} @pointerleave=${leave} @blur=${leave}>
    <span class="place-name">${placeName(place)}</span>
    <span class="standards">
      ${view.king === place ? html`<span data-mark="king" class=${moved("king")}>${crown}</span>` : ""}
      <span class="pay ${tile ? `tile ${moved(`tile ${tile}`)}` : ""}" data-mark=${tile ? `tile ${tile}` : ""}>
        <b>${first}</b>${others.map((points) => html`<span>${points}</span>`)}
      </span>
      ${grandesIn(scene, place).map(
        (seat) =>
          html`<span data-mark="grande ${seat}" class=${moved(`grande ${seat}`)}>${banner(colourOf(view, seat))}</span>`,
      )}
      ${discsOn(scene, place).map((seat) => html`<span class="disc">${shapeOf(view, seat)}</span>`)}
    </span>
    <span class="pieces" data-spot=${place}>${pieces(scene, place)}</span>
    ${gain ? html`<span class="gain">${pointsRow(view, gain, store.you?.seat)}</span>` : ""}
  </button>`;
}

/** @type {(scene: Scene, place: string) => number[]} */
const grandesIn = ({ view }, place) =>
  [...view.grandes.keys()].filter((seat) => view.grandes[seat] === place);

/** @type {(scene: Scene, place: string) => number[]} One's own disc or, in a replay, everyone's. */
const discsOn = ({ view, store: { you } }, place) =>
  [...view.seats.keys()].filter((seat) => (you?.seat === seat ? you.disc : view.discs?.[seat]) === place);

/**
 * @param {Scene} scene
 * @param {string} place
 */
function pieces(scene, place) {
  const { view, decision, unfolding, changes } = scene;
  const scoring = unfolding.ahead(place);
  /** @type {number[] | null} */
  const counts = scoring?.counts ?? view.board[place];
  if (!counts) return closedCastillo(scene);
  /** @param {number} owner */
  const change = (owner) => (scoring ? 0 : (changes.pieces.get(`${owner} ${place}`) ?? 0));
  const pays = scoring ? [] : (view.pays[place] ?? []);
  const open = (decision.choices.get(place) ?? []).map(({ owner }) => owner && ownerOf(view, owner));
  const [, heldOwner, heldPlace] = decision.held?.split(" ") ?? [];
  const owners = [...counts.keys()]
    .filter((owner) => counts[owner] > 0 || change(owner) < 0)
    .sort((a, b) => counts[b] - counts[a]);
  return repeat(
    owners,
    (owner) => owner,
    (owner) => {
      const classes = {
        open: open.includes(owner),
        held: heldPlace === place && ownerOf(view, heldOwner) === owner,
        gone: counts[owner] === 0,
      };
      return html`<span class="piece ${classMap(classes)}" data-owner=${owner}>
        ${shapeOf(view, owner, counts[owner])}
        ${change(owner) ? html`<span class="change">${signed(change(owner))}</span>` : ""}
        ${pays[owner] ? html`<span class="earns">${pays[owner]}</span>` : ""}
      </span>`;
    },
  );
}

/** @param {Scene} scene Its counts are hidden, but whoever goes in is announced. */
const closedCastillo = ({ view, store, changes }) =>
  html`<span class="closed">${t("table.closed")}</span>
    <span class="dropped">
      ${justDropped(store.events, changes.since, view.seats.length).map(
        ([owner, count]) => html`<span>${shapeOf(view, owner)}${signed(count)}</span>`,
      )}
    </span>`;

/**
 * All that the plaque shows, for a screen reader.
 * @param {Scene} scene
 * @param {string} place
 * @param {number[] | null} gain
 */
function description(scene, place, gain) {
  const { view } = scene;
  const pays = view.pays[place];
  const groups = view.board[place]?.map(
    (count, owner) => count && t("table.place.group", { name: nameOf(view, owner), count }),
  );
  return [
    t("table.place.pays", { place: placeName(place), table: view.tables[place].join(", ") }),
    view.king === place && t("table.place.king"),
    ...grandesIn(scene, place).map((seat) => t("table.place.grande", { name: nameOf(view, seat) })),
    ...(groups ?? [t("table.closed")]),
    ...discsOn(scene, place).map((seat) => t("table.place.disc", { name: nameOf(view, seat) })),
    pays?.some(Boolean) && t("table.place.now", { points: pointsText(view, pays) }),
    gain?.some(Boolean) && t("table.would_change", { points: pointsText(view, gain) }),
  ]
    .filter(Boolean)
    .join(". ");
}
