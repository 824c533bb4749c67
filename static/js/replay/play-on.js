// "Play on from here": a new room from the position on show.

/** @import { ReplayStore } from "./replay-store.js" */
import { openDialog } from "../around/dialog.js";
import { api } from "../lib/api.js";
import { takeSeat } from "../lib/join.js";
import { html } from "../lib/lit.js";
import { recall } from "../lib/settings.js";
import { t } from "../lib/text.js";
import { colourOf, nameOf, shapeOf } from "../table/owners.js";

const LEVELS = ["easy", "medium", "strong"];

/** @param {ReplayStore} store A match that was given up can go on from its last position too. */
export function canPlayOn({ position: { view }, timeline }) {
  const resigned = view.seats.length === 2 && view.seats.some((seat) => seat?.resigned);
  return timeline.ended && (view.status !== "finished" || resigned);
}

/** @param {ReplayStore} store */
export async function playOn(store) {
  store.pause();
  const { view, at } = store.position;
  let level = "medium";
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const choose = (event) => {
    level = event.currentTarget.value;
  };
  const answer = await openDialog(
    t("replay.play_on"),
    html`<p>${t("replay.play_on.text", { move: at })}</p>
      <form method="dialog" class="play-on">
        <button class="button primary" value="room" autofocus>${t("replay.play_on.room")}</button>
        <label class="field"><span>${t("replay.play_on.computer")}</span>
          <select @change=${choose}>
            ${LEVELS.map((each) => html`<option value=${each} ?selected=${each === level}>${t(`level.${each}`)}</option>`)}
          </select>
        </label>
        ${view.seats.map(
          (_, seat) => html`<button class="button" value=${seat}>
            ${shapeOf(view, seat)}<span>${t("replay.play_on.as", { name: nameOf(view, seat) })}</span>
          </button>`,
        )}
      </form>`,
  );
  if (!answer) return;
  const bots = view.seats.map((_, seat) => (answer === "room" || answer === String(seat) ? null : level));
  const { id } = await api("POST", `api/matches/${store.matchId}/play-on`, { move: at, bots });
  // In the seat's old colour, so that the position looks as it did.
  if (answer !== "room") {
    await takeSeat(id, { name: recall("name") || t("home.guest"), colour: colourOf(view, Number(answer)) });
  }
  location.assign(`m/${id}`);
}
