// Telling someone who looks elsewhere that it is their turn: title, icon, sound and notification.

import { recall, remember } from "../lib/settings.js";
import { t } from "../lib/text.js";
import { toast } from "./toast.js";

/** @import { Store } from "../live/store.js" */

/** @param {string} name */
const image = (name) => new URL(`../../img/${name}`, import.meta.url).href;

export const soundIsOn = () => recall("sound") !== "off";
export const canNotify = isSecureContext && "Notification" in window;
export const notifying = () =>
  canNotify && recall("notify") === "on" && Notification.permission === "granted";

export function toggleSound() {
  remember("sound", soundIsOn() ? "off" : "on");
  chime();
}

export async function toggleNotifications() {
  if (notifying()) return remember("notify", "off");
  const works = (await Notification.requestPermission()) === "granted" && notify(t("turn.notify_on"));
  remember("notify", works ? "on" : "off");
  if (!works) toast(t("turn.notify_refused"));
}

/** @param {Store} store */
export function watchTurn(store) {
  const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));
  /** @type {boolean | undefined} undefined until the first snapshot, which makes no noise */
  let wasMine;
  /** @type {Notification | null} */
  let notice = null;
  // Safari lets a page make sound only if that was set up during a tap.
  if (soundIsOn()) addEventListener("click", () => setTimeout(speaker, 200), { once: true });

  store.subscribe(() => {
    if (!store.view) return;
    const mine = Boolean(store.you?.prompt);
    const names = store.view.seats.flatMap((seat) => (seat ? [seat.name] : [])).join(" – ");
    const title = [mine && `● ${t("turn.yours")}`, names, "El Grande"].filter(Boolean).join(" · ");
    if (title !== document.title) document.title = title;
    if (mine === wasMine) return;
    icon.href = image(mine ? "icon-turn.svg" : "icon.svg");
    notice?.close();
    if (mine && wasMine === false) {
      chime();
      if (notifying() && !document.hasFocus()) notice = notify(`${t("turn.yours")} · ${names}`);
    }
    wasMine = mine;
  });
}

/** @param {string} body */
function notify(body) {
  try {
    const notice = new Notification("El Grande", { body, tag: location.pathname, icon: image("icon.png") });
    notice.onclick = () => focus();
    return notice;
  } catch {
    // Chrome on Android grants the permission, and then refuses notifications from a page.
    return null;
  }
}

/** @type {AudioContext | undefined} */
let audio;

function speaker() {
  audio ??= new AudioContext();
  audio.resume();
  return audio;
}

/** Two plucked notes, a fourth apart. */
function chime() {
  if (!soundIsOn() || navigator.userActivation?.hasBeenActive === false) return;
  const context = speaker();
  [587, 784].forEach((frequency, index) => {
    const start = context.currentTime + index * 0.11;
    const note = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0 });
    volume.gain.setTargetAtTime(0.2, start, 0.003).setTargetAtTime(0, start + 0.02, 0.11);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(start + 0.8);
  });
}
