// The right side of the replay's top bar, and the dialogs behind it.

/** @import { ReplayStore } from "./replay-store.js" */
import { openDialog } from "../around/dialog.js";
import { icon } from "../around/icons.js";
import { linkBox, roomLink } from "../around/share.js";
import { onceAtATime } from "../around/toast.js";
import { switchLanguage } from "../lib/api.js";
import { html } from "../lib/lit.js";
import { language, t } from "../lib/text.js";
import { canPlayOn, playOn } from "./play-on.js";

/** @type {Record<string, string>} */
const PICTURES = {
  branch: "M6 20V4m0 11c0-5 12-2 12-9m-3 2.5L18 5l3 3.5",
  download: "M12 4v11m-4-4 4 4 4-4M5 20h14",
  keys: "M3 6h18v12H3zm4 4h.01M11 10h.01M15 10h2m-9 4h8",
  points: "M4 4v16h16M7 16h4v-5h4V7h5",
  review: "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0m10.5 4.5L20 20",
};
const KEYS = ["step", "turn", "round", "ends", "play", "unit"];

/** @param {string} name */
const picture = (name) =>
  html`<svg class="line-icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${PICTURES[name]} /></svg>`;

/** @type {(sign: unknown, label: unknown, onClick: (event: MouseEvent) => unknown, disabled?: boolean) => unknown} */
const item = (sign, label, onClick, disabled = false) =>
  html`<button class="menu-item" popovertarget="replay-menu" popovertargetaction="hide" ?disabled=${disabled}
    @click=${onClick}>${sign}${label}</button>`;

/**
 * @param {ReplayStore} store
 * @param {string[]} tabs the replay's own, which a small screen reaches through the menu
 * @param {(tab: string) => void} reveal
 */
export function replayMenu(store, tabs, reveal) {
  const { matchId, timeline } = store;
  const file = `api/matches/${matchId}/download`;
  const [code, name] = language === "de" ? ["en", "English"] : ["de", "Deutsch"];
  const [branch, stuck] = [onceAtATime(() => playOn(store)), !canPlayOn(store)];
  return html`<nav class="room-menu" aria-label=${t("menu.title")}>
    <div class="menu-shortcuts">
      ${
        timeline.ended
          ? html`<button class="button quiet" ?disabled=${stuck} @click=${branch}>${picture("branch")}${t("replay.play_on")}</button>`
          : ""
      }
      <a class="button quiet" href=${file} download>${picture("download")}${t("replay.download")}</a>
    </div>
    <button class="button quiet" popovertarget="replay-menu" aria-label=${t("menu.title")}>${icon("menu")}</button>
    <div id="replay-menu" class="menu-sheet paper" popover>
      <div class="menu-overflow">
        ${tabs.map((tab) => item(picture(tab), t(`table.tab.${tab}`), () => reveal(tab)))}
        ${timeline.ended ? item(picture("branch"), t("replay.play_on"), branch, stuck) : ""}
        <a class="menu-item" href=${file} download>${picture("download")}${t("replay.download")}</a>
      </div>
      ${item(icon("share"), t("replay.share"), () => share(store))}
      ${item(picture("keys"), t("replay.keys"), showKeys)}
      ${timeline.ended ? html`<a class="menu-item" href="m/${matchId}">${icon("flag")}${t("replay.to_result")}</a>` : ""}
      <a class="menu-item" href="rules" target="_blank">${icon("book")}${t("site.rules")}</a>
      ${item(
        icon("globe"),
        html`<span lang=${code}>${name}</span>`,
        onceAtATime(() => switchLanguage(code)),
      )}
      <a class="menu-item" href="./">${icon("home")}${t("menu.home")}</a>
    </div>
  </nav>`;
}

/** @param {ReplayStore} store */
function share(store) {
  store.pause();
  const link = `${roomLink(store.matchId)}/replay?move=${store.position.at}`;
  openDialog(t("replay.share"), linkBox(link, t("replay.share")));
}

const showKeys = () =>
  openDialog(
    t("replay.keys"),
    html`<dl class="replay-keys">
      ${KEYS.map((key) => html`<dt><kbd>${t(`replay.key.${key}`)}</kbd></dt><dd>${t(`replay.key.${key}.does`)}</dd>`)}
    </dl>`,
  );
