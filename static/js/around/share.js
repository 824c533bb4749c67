// Handing a link to someone: by copy, the system's share sheet or a QR code.

import { api } from "../lib/api.js";
import { guard, html, nothing, ref, render } from "../lib/lit.js";
import { parts, t } from "../lib/text.js";
import { openDialog } from "./dialog.js";
import { icon } from "./icons.js";

const THIS_MACHINE = /^(.*\.)?localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/;

/** @param {string} matchId */
export function roomLink(matchId) {
  const address = document.getElementById("room")?.dataset.publicUrl || document.baseURI;
  return `${address.replace(/\/+$/, "")}/m/${matchId}`;
}

/** @param {string} matchId */
export const openShare = (matchId) =>
  openDialog(t("share.title"), html`<p>${t("share.text")}</p>${linkBox(roomLink(matchId), t("share.link"))}`);

/**
 * @param {string} link
 * @param {string} label
 */
export function linkBox(link, label) {
  const local = THIS_MACHINE.test(new URL(link).hostname);
  return guard(
    [link],
    () => html`<div class="link-box">
        <input readonly aria-label=${label} .value=${link} @focus=${selectAll} />
        <div class="link-buttons">
          <button class="button primary" @click=${copy}>${icon("copy")}${t("share.copy")}</button>
          ${"share" in navigator ? shareSheetButton(link) : nothing}
          <p class="muted" role="status">${t("share.scan")}</p>
        </div>
        <div class="qr" ${ref((box) => box && drawCode(link, box))}></div>
      </div>
      ${local ? localWarning() : nothing}`,
  );
}

/** @param {string} url */
function shareSheetButton(url) {
  // Closing the sheet without choosing rejects the promise, and is no fault.
  const share = () => navigator.share({ title: "El Grande", url }).catch(() => {});
  return html`<button class="button" @click=${share}>${icon("share")}${t("share.sheet")}</button>`;
}

/** @param {{currentTarget: HTMLInputElement}} event */
const selectAll = (event) => event.currentTarget.select();

/** @param {{currentTarget: HTMLElement}} event */
async function copy({ currentTarget: button }) {
  const input = button.closest(".link-box")?.querySelector("input");
  const status = button.parentElement?.querySelector("p");
  if (!input || !status) return;
  let copied = true;
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // Plain HTTP has no clipboard API.
    input.focus();
    input.select();
    copied = document.execCommand("copy");
  }
  status.textContent = t(copied ? "share.copied" : "share.copy_by_hand");
}

/**
 * @param {string} link sent in the body, because a seat link must stay out of every URL
 * @param {Element} box
 */
async function drawCode(link, box) {
  const code = await api("POST", "qr", { link }).catch(() => null);
  if (!code) return box.remove();
  render(
    html`<svg viewBox="-3 -3 ${code.size + 6} ${code.size + 6}" role="img" aria-label=${t("share.qr")}>
      <path d=${code.path} />
    </svg>`,
    /** @type {HTMLElement} */ (box),
  );
}

function localWarning() {
  const commands = {
    lan: html`<code>make run HOST=0.0.0.0</code>`,
    tunnel: html`<code>cloudflared tunnel --url ${location.origin}</code>`,
    setting: html`<code>EL_GRANDE_PUBLIC_URL</code>`,
  };
  return html`<details class="notice local-warning">
    <summary><strong>${t("share.local.title")}</strong> <u>${t("share.local.fix")}</u></summary>
    <ul>
      <li>${parts("share.local.lan", commands)}</li>
      <li>${parts("share.local.tunnel", commands)}</li>
      <li>${parts("share.local.server", commands)}</li>
    </ul>
  </details>`;
}
