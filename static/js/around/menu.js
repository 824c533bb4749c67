// The right side of the room's top bar.

import { api, switchLanguage } from "../lib/api.js";
import { html, nothing } from "../lib/lit.js";
import { language, t } from "../lib/text.js";
import { confirmFirst } from "./dialog.js";
import { icon } from "./icons.js";
import { openSeatLink } from "./seat-link.js";
import { openShare } from "./share.js";
import { onceAtATime } from "./toast.js";
import { canNotify, notifying, soundIsOn, toggleNotifications, toggleSound } from "./turn.js";

/** @import { Store } from "../live/store.js" */
/** @import { IconName } from "./icons.js" */

/** @param {Store} store */
export function roomMenu(store) {
  // Someone at the join form is counted as watching, and would wonder who that is.
  const joining = !store.you && store.view?.status === "waiting";
  const count = joining ? 0 : (store.presence?.watching ?? 0);
  const watching = count
    ? html`<p class="watching">${icon("eye")}${t("menu.watching", { count })}</p>`
    : nothing;
  const share = () => openShare(store.matchId);
  const [code, name] = language === "de" ? ["en", "English"] : ["de", "Deutsch"];
  return html`<nav class="room-menu" aria-label=${t("menu.title")}>
    <div class="menu-shortcuts">
      ${watching}
      <a class="button quiet" href="rules" target="_blank">${t("site.rules")}</a>
      <button class="button quiet" @click=${share}>${t("menu.share")}</button>
    </div>
    <button class="button quiet" popovertarget="room-menu" aria-label=${t("menu.title")}>${icon("menu")}</button>
    <div id="room-menu" class="menu-sheet paper" popover>
      <div class="menu-overflow">
        ${watching}
        <a class="menu-item" href="rules" target="_blank">${icon("book")}${t("site.rules")}</a>
        ${item("share", t("menu.share"), share)}
      </div>
      ${store.you ? seatItems(store) : nothing}
      ${item(
        "globe",
        html`<span lang=${code}>${name}</span>`,
        onceAtATime(() => switchLanguage(code)),
      )}
      <a class="menu-item" href="./">${icon("home")}${t("menu.home")}</a>
      ${
        canResign(store)
          ? item(
              "flag",
              t("resign.action"),
              onceAtATime(() => resign(store)),
            )
          : nothing
      }
    </div>
  </nav>`;
}

/**
 * @param {IconName} picture
 * @param {unknown} label
 * @param {(event: MouseEvent) => unknown} onClick
 */
const item = (picture, label, onClick) =>
  html`<button class="menu-item" popovertarget="room-menu" popovertargetaction="hide" @click=${onClick}>
    ${icon(picture)}${label}
  </button>`;

/** @param {Store} store */
function seatItems(store) {
  /** @type {(picture: IconName, label: string, on: boolean, flip: () => unknown) => unknown} */
  const toggle = (picture, label, on, flip) => {
    const onClick = async () => {
      await flip();
      store.changed();
    };
    return html`<button class="menu-item" role="switch" aria-checked=${on} @click=${onClick}>
      ${icon(picture)}${label}
    </button>`;
  };
  return [
    item(
      "key",
      t("seat_link.title"),
      onceAtATime(() => openSeatLink(store.matchId)),
    ),
    toggle(soundIsOn() ? "sound" : "muted", t("menu.sound"), soundIsOn(), toggleSound),
    canNotify ? toggle("bell", t("menu.notify"), notifying(), toggleNotifications) : nothing,
  ];
}

/** @param {Store} store */
const canResign = ({ view, you }) => view?.status === "playing" && you && !view.seats[you.seat]?.resigned;

/** @param {Store} store */
async function resign(store) {
  const text = t(store.view?.options.players === 2 ? "resign.other_wins" : "resign.bot_takes_over");
  if (await confirmFirst({ title: t("resign.title"), text, action: t("resign.action"), danger: true })) {
    await api("POST", `api/matches/${store.matchId}/resign`);
  }
}
