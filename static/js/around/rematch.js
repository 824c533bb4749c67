import { api } from "../lib/api.js";
import { html, nothing } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { onceAtATime, toast } from "./toast.js";

/** @import { Store } from "../live/store.js" */

const SECONDS_TO_STAY = 4;

/** @param {string} matchId */
const goTo = (matchId) => location.assign(`m/${matchId}`);

/** @param {Store} store */
export function rematchButton(store) {
  const rematch = store.view?.rematch;
  if (rematch) return html`<a class="button primary" href="m/${rematch}">${t("rematch.go")}</a>`;
  if (!store.you) return nothing;
  const start = async () => goTo((await api("POST", `api/matches/${store.matchId}/rematch`)).id);
  return html`<button class="button primary" @click=${onceAtATime(start)}>${t("rematch.start")}</button>`;
}

/**
 * Carries along everyone who is here when a rematch begins. Whoever comes back later stays.
 * @param {Store} store
 */
export function watchRematch(store) {
  let known = store.view?.rematch;
  store.subscribe(() => {
    const rematch = store.view?.rematch;
    if (rematch && known === null) {
      const timer = setTimeout(goTo, SECONDS_TO_STAY * 1000, rematch);
      const stay = () => clearTimeout(timer);
      addEventListener("pagehide", stay);
      const options = { action: t("rematch.stay"), onAction: stay, onClose: stay, seconds: SECONDS_TO_STAY };
      toast(t("rematch.starting"), options);
    }
    known = rematch;
  });
}
