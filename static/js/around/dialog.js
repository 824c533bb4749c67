import { html, render } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { icon } from "./icons.js";

/**
 * Shows a modal dialog until it is closed. A button in a `method="dialog"` form closes it with its value.
 * @param {string} title
 * @param {unknown} content
 * @returns {Promise<string>}
 */
export function openDialog(title, content) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "room-dialog";
  dialog.ariaLabel = title;
  dialog.setAttribute("closedby", "any");
  render(
    html`<div class="dialog-head">
        <h2>${title}</h2>
        <button class="button quiet" aria-label=${t("site.close")} @click=${() => dialog.close()}>
          ${icon("close")}
        </button>
      </div>
      ${content}`,
    dialog,
  );
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @param {{title: string, text: string, action: string, danger?: boolean}} question */
export async function confirmFirst({ title, text, action, danger = false }) {
  const answer = await openDialog(
    title,
    html`<p>${text}</p>
      <form method="dialog" class="actions">
        <button class="button" autofocus>${t("site.cancel")}</button>
        <button class="button ${danger ? "danger" : "primary"}" value="yes">${action}</button>
      </form>`,
  );
  return answer === "yes";
}
