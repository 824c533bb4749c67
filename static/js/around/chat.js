import { html, live, nothing, ref, repeat } from "../lib/lit.js";
import { recall } from "../lib/settings.js";
import { language, t } from "../lib/text.js";
import { icon } from "./icons.js";
import { toast } from "./toast.js";

/** @import { Store } from "../live/store.js" */

const clock = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
// Kept here, because the panel moves from the waiting room to the table while someone may be typing.
let draft = "";
/** The line that was sent and has not come back yet. */
let underWay = "";
let lastSeen = 0;

/** @param {Store} store */
export function chatPanel(store) {
  settleLine(store);
  const apart = !store.you && ["waiting", "playing"].includes(store.view?.status ?? "");
  /** @param {(typeof store.chat)[number]} line */
  const chatLine = ({ seat, name, text, at }) =>
    html`<p class="chat-line" title=${clock.format(at)}>
      <bdi class="chat-name" data-colour=${(seat !== null && store.view?.seats[seat]?.colour) || "none"}>${name || t("chat.spectator")}</bdi>
      ${seat === null && name ? html`<small class="muted">${t("chat.spectator")}</small>` : nothing}
      <bdi>${text}</bdi>
    </p>`;
  return html`<div class="chat-panel">
    <div class="chat-lines" role="log" tabindex="0" aria-label=${t("chat.title")} ${ref(followNewLines)}>
      <div>
        ${apart ? html`<p class="muted">${t("chat.apart")}</p>` : nothing}
        ${apart || store.chat.length ? nothing : html`<p class="muted">${t("chat.empty")}</p>`}
        ${repeat(store.chat, (line) => line.id, chatLine)}
      </div>
    </div>
    <form class="chat-form" @submit=${(/** @type {SubmitEvent} */ event) => say(store, event)}>
      <input name="text" dir="auto" maxlength="500" autocomplete="off" enterkeyhint="send" .value=${live(draft)}
        aria-label=${t("chat.message")} placeholder=${t("chat.placeholder")} @input=${keepDraft} />
      <button class="button" aria-label=${t("chat.send")}>${icon("send")}</button>
    </form>
  </div>`;
}

/** @param {Store} store On a phone the chat is far down the page, so a new line is also shown at the top. */
export function watchChat(store) {
  let seen = store.justSaid;
  store.subscribe(() => {
    const line = store.justSaid;
    if (!line || line === seen || line.seat === (store.you?.seat ?? null)) return;
    seen = line;
    const tab = document.getElementById("tab-chat");
    if (!tab || inSight(tab) || inSight(document.querySelector(".chat-form"))) return;
    const onAction = () => {
      tab.click();
      tab.scrollIntoView();
    };
    toast(`${line.name || t("chat.spectator")}: ${line.text}`, { action: t("chat.title"), onAction });
  });
}

/** @param {Element | null} element */
function inSight(element) {
  if (!element) return false;
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** @param {{currentTarget: HTMLInputElement}} event */
function keepDraft(event) {
  draft = event.currentTarget.value;
}

/**
 * @param {Store} store
 * @param {SubmitEvent} event
 */
function say(store, event) {
  event.preventDefault();
  if (!draft.trim()) return;
  const name = store.you ? undefined : recall("name") || undefined;
  if (!store.send({ type: "chat", text: draft.trim(), name })) return toast(t("chat.offline"));
  [underWay, draft, lastSeen] = [draft.trim(), "", store.chat.at(-1)?.id ?? 0];
  store.changed();
}

/**
 * A line that was refused, or lost with the connection, goes back into the field.
 * @param {Store} store
 */
function settleLine({ chat, you, rejection, connection }) {
  if (!underWay) return;
  const failure = rejection?.message ?? (connection !== "open" && t("chat.offline"));
  if (failure) {
    draft ||= underWay;
    toast(failure);
  }
  const last = chat.at(-1);
  if (failure || (last && last.id > lastSeen && last.seat === (you?.seat ?? null))) underWay = "";
}

/**
 * Keeps the last line in sight, unless the reader has scrolled back.
 * @param {Element} [box]
 */
function followNewLines(box) {
  if (!box?.firstElementChild) return;
  let following = true;
  box.addEventListener("scroll", () => {
    following = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
  });
  const follow = () => following && box.scrollTo(0, box.scrollHeight);
  new ResizeObserver(follow).observe(box.firstElementChild);
  // A full chat drops a line for each new one, and keeps its size.
  new MutationObserver(follow).observe(box.firstElementChild, { childList: true });
}
