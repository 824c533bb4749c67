// The room before the start: who is there, the way in, and the link to send.

import { api } from "../lib/api.js";
import { html, nothing, ref } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { shape } from "../table/shape.js";
import { chatPanel } from "./chat.js";
import { icon } from "./icons.js";
import { joinForm } from "./join-form.js";
import { openSeatLink } from "./seat-link.js";
import { linkBox, roomLink } from "./share.js";
import { onceAtATime } from "./toast.js";

/** @import { Seat, View } from "../live/protocol.js" */
/** @import { Store } from "../live/store.js" */

const LEVELS = ["easy", "medium", "strong"];

/** @param {Store} store */
export function waitingRoom(store) {
  const { view, you } = store;
  if (!view) return nothing;
  if (view.status === "abandoned") return closedRoom();
  const count = view.seats.filter((seat) => !seat).length;
  return html`<div class="waiting-room">
    ${you ? invitation(store) : nothing}
    <section class="waiting-card paper">
      <div>
        <h2>${you ? t("waiting.title", { count }) : t("join.title")}</h2>
        <p class="muted">${optionsLine(view)}</p>
      </div>
      <ul class="waiting-seats" aria-live="polite">
        ${view.seats.map((seat, index) => (seat ? takenSeat(store, seat, index) : emptySeat()))}
        ${dummySeat(view)}
      </ul>
      ${you ? seatedActions(store) : joinForm(store, view)}
    </section>
    ${you ? html`<section class="waiting-chat" aria-label=${t("chat.title")}>${chatPanel(store)}</section>` : nothing}
  </div>`;
}

const closedRoom = () =>
  html`<div class="waiting-room">
    <section class="waiting-card paper">
      <h2>${t("table.abandoned")}</h2>
      <a class="button primary" href="./">${t("site.error.home")}</a>
    </section>
  </div>`;

/** @param {View} view */
function optionsLine({ options, hints, round }) {
  return [
    round > 0 && t("options.from_round", { round }),
    t("options.players_count", { count: options.players }),
    t("options.rounds_count", { count: options.rounds }),
    !options.veto && t("options.no_veto"),
    options.castillo === "open" && t("options.castillo"),
    hints && t("options.hints"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Store} store
 * @param {Seat} seat
 * @param {number} index
 */
function takenSeat(store, { name, colour, bot }, index) {
  const mine = store.you?.seat === index;
  const here = store.presence?.seats.includes(index) ? t("waiting.here") : t("waiting.away");
  const status = bot ? t("waiting.bot", { level: t(`level.${bot}`) }) : mine ? t("waiting.you") : here;
  const free = onceAtATime(() => api("DELETE", `api/matches/${store.matchId}/seats/${index}`));
  const label = mine ? t("waiting.leave") : t("waiting.remove");
  return html`<li>
    ${shape(colour)}
    <p><bdi>${name}</bdi><small>${status}</small></p>
    ${mine || (bot && store.you) ? html`<button class="button quiet" @click=${free}>${label}</button>` : nothing}
  </li>`;
}

const emptySeat = () => html`<li class="vacant"><p>${t("waiting.empty")}</p></li>`;

/** @param {View} view */
function dummySeat({ dummy_colour: colour, seats }) {
  // Until someone sits down, its colour is still being chosen in the form.
  if (!colour || seats.every((seat) => !seat || seat.bot)) return nothing;
  return html`<li>
    ${shape(colour)}
    <p><bdi>${t("waiting.dummy")}</bdi><small>${t("waiting.dummy_role")}</small></p>
  </li>`;
}

/** @param {Store} store */
function seatedActions({ matchId }) {
  /** @param {string} level */
  const addBot = (level) => onceAtATime(() => api("POST", `api/matches/${matchId}/bots`, { level }));
  return html`<fieldset>
      <legend>${t("waiting.add_bot")}</legend>
      <div class="bot-levels">
        ${LEVELS.map((level) => html`<button class="button" @click=${addBot(level)}>${t(`level.${level}`)}</button>`)}
      </div>
    </fieldset>
    <div class="seat-offer">
      <p class="muted">${t("seat_link.offer")}</p>
      <button class="button" @click=${onceAtATime(() => openSeatLink(matchId))}>
        ${icon("key")}${t("seat_link.get")}
      </button>
    </div>`;
}

/** @param {Store} store */
const invitation = (store) =>
  html`<section class="waiting-card invitation paper">
      <div>
        <h2 tabindex="-1" ${ref(takeFocus)}>${t("waiting.invite")}</h2>
        <p class="muted">${t("waiting.invite_text")}</p>
      </div>
      ${linkBox(roomLink(store.matchId), t("share.link"))}
    </section>`;

/**
 * The form that had the focus has just gone.
 * @param {Element} [heading]
 */
function takeFocus(heading) {
  queueMicrotask(
    () => document.activeElement === document.body && /** @type {HTMLElement} */ (heading)?.focus(),
  );
}
