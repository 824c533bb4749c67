// The private link that opens your seat on another device. Its secret is in the fragment, which no server sees.

import { api } from "../lib/api.js";
import { html } from "../lib/lit.js";
import { recall, remember } from "../lib/settings.js";
import { t } from "../lib/text.js";
import { openDialog } from "./dialog.js";
import { linkBox, roomLink } from "./share.js";
import { showRefusal, toast } from "./toast.js";

/** @import { Store } from "../live/store.js" */

/** @param {string} matchId */
export async function claimSeatFromLink(matchId) {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!token) return false;
  try {
    await api("POST", `api/matches/${matchId}/claim`, { token });
    // Out of the address bar, or sharing this page would give the seat away.
    history.replaceState(history.state, "", location.pathname + location.search);
    return true;
  } catch (error) {
    showRefusal(error);
    return false;
  }
}

/** @param {string} matchId */
export async function openSeatLink(matchId) {
  const { token } = await api("POST", `api/matches/${matchId}/seat-links`);
  openDialog(
    t("seat_link.title"),
    html`<p>${t("seat_link.text")}</p>
      <p class="error">${t("seat_link.warning")}</p>
      ${linkBox(`${roomLink(matchId)}#seat=${token}`, t("seat_link.title"))}`,
  );
}

/** @param {Store} store */
export function watchSeat(store) {
  // Pasting a seat link into a tab that shows the room does not load the page again.
  addEventListener("hashchange", async () => (await claimSeatFromLink(store.matchId)) && store.reconnect());
  addEventListener(
    "storage",
    ({ newValue }) => newValue === store.matchId && !store.you && store.reconnect(),
  );
  store.subscribe(() => {
    if (!store.you || document.hidden || recall("joined") !== store.matchId) return;
    remember("joined", "");
    // The waiting room has the offer in it. The last to join never sees that.
    if (store.view?.status === "playing") offerSeatLink(store.matchId);
  });
}

/** @param {string} matchId */
function offerSeatLink(matchId) {
  const onAction = () => openSeatLink(matchId).catch(showRefusal);
  toast(t("seat_link.offer"), { action: t("seat_link.get"), onAction, seconds: 15 });
}
