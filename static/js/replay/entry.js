// The ways from a room into its replay. All the rest is loaded when it is first asked for.

/** @import { Store } from "../live/store.js" */
import { toast } from "../around/toast.js";
import { Refusal } from "../lib/api.js";
import { html } from "../lib/lit.js";
import { t } from "../lib/text.js";

let open = false;

/** @param {Store} live */
async function lookBack(live) {
  if (open) return;
  open = true;
  try {
    await (await import("./look-back.js")).lookBack(live);
  } catch (error) {
    // A script that cannot be fetched is a TypeError.
    if (!(error instanceof Refusal || error instanceof TypeError)) throw error;
    toast(error instanceof Refusal ? error.message : t("site.unreachable"));
  } finally {
    open = false;
  }
}

/** @param {Store} live Opens the position that the address names, now or after the browser's Forward. */
export function watchAddress(live) {
  const follow = () => new URLSearchParams(location.search).has("move") && lookBack(live);
  addEventListener("popstate", follow);
  follow();
}

/** @param {Store} live */
export const lookBackButton = (live) =>
  live.view?.status === "playing"
    ? html`<button type="button" class="button quiet" data-look-back aria-label=${t("replay.look_back")}
        title=${t("replay.look_back")} @click=${() => lookBack(live)}>
        <svg class="sign" viewBox="0 0 24 24" aria-hidden="true">
          <path d="M4 4v5h5M4.5 9A8 8 0 1 1 4 13m8-5v4.5l3 2" />
        </svg>
      </button>`
    : "";

/** @param {Store} store */
export const replayLinks = ({ matchId }) =>
  html`<a class="button" href="m/${matchId}/replay">${t("replay.title")}</a>
    <a class="button" href="m/${matchId}/replay?review">${t("table.tab.review")}</a>`;
