/** @import { View } from "../live/protocol.js" */
/** @import { Store } from "../live/store.js" */
import { html } from "../lib/lit.js";
import { t } from "../lib/text.js";

const ROUNDS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @type {(store: Store, menu: unknown) => unknown} */
export const topBar = ({ view, connection }, menu) =>
  html`<header class="table-top">
    <h1><a class="brand" href="./">El Grande</a></h1>
    ${view?.round && view.seats.every(Boolean) ? roundTrack(view) : ""}
    <div class="table-menu">${menu}</div>
    <div class="connection" role="alert" data-connection=${connection}>
      ${connection === "open" || connection === "connecting" ? "" : html`<p>${t(`table.connection.${connection}`)}</p>`}
    </div>
  </header>`;

/** @param {View} view */
function roundTrack({ round, options }) {
  const played = ROUNDS.filter((each) => options.rounds === ROUNDS.length || each % 3 !== 1);
  const label = t("table.round", { round, scoring: Math.ceil(round / 3) * 3 });
  return html`<div class="round-track" role="img" aria-label=${label} title=${label}>
    ${played.map(
      (each) =>
        html`<span class="${each % 3 ? "" : "scores"} ${each < round ? "past" : ""} ${each === round ? "now" : ""}">${each}</span>`,
    )}
  </div>`;
}
