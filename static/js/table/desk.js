/** @import { Store } from "../live/store.js" */
/** @import { Scene, Slots } from "./table.js" */
import { guard, html } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { log } from "./log.js";
import { lookup } from "./lookup.js";

/** The tabs beside the board: the log, the cards to look up, and the chat. */
export class Desk {
  #tab = "log";
  #followsLog = true;
  #scrollTop = 0;
  /** @type {Element | null} */
  #logPanel = null;
  #logRedrawn = false;
  #resizes = new ResizeObserver(() => this.#toNewestLine());
  #readChat = 0;

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /**
   * @param {Scene} scene
   * @param {Slots} slots
   */
  draw(scene, slots) {
    const { store, view } = scene;
    const latest = store.chat.at(-1)?.id ?? 0;
    if (this.#tab === "chat") this.#readChat = latest;
    const unread = store.chat.filter(
      (line) => line.id > this.#readChat && line.seat !== store.you?.seat,
    ).length;
    const whileShown = { cards: () => guard([view], () => lookup(scene)), ...slots.tabs?.(store) };
    // The log and the chat stay drawn while hidden, to keep their scroll and a half-typed message.
    const panels = {
      log: guard([store.events, view.seats, scene.unfolding.current], () => {
        this.#logRedrawn = true;
        return log(scene);
      }),
      ...Object.fromEntries(
        Object.entries(whileShown).map(([tab, draw]) => [tab, this.#tab === tab ? draw() : ""]),
      ),
      ...(slots.chat && { chat: slots.chat(store) }),
    };
    return html`<div class="desk-head"><div class="tabs" role="tablist">
        ${Object.keys(panels).map(
          (tab) => html`<button type="button" role="tab" id="tab-${tab}" aria-controls="panel-${tab}"
            aria-selected=${this.#tab === tab} @click=${() => this.show(tab)} @keydown=${stepTabs}>
            ${t(`table.tab.${tab}`)}${tab === "chat" && unread ? html`<span class="unread">${unread}</span>` : ""}
          </button>`,
        )}
      </div>${slots.commands?.(store)}</div>
      ${Object.entries(panels).map(
        ([
          tab,
          panel,
        ]) => html`<div class="tab-panel" role="tabpanel" id="panel-${tab}" aria-labelledby="tab-${tab}"
          tabindex=${tab === "chat" ? -1 : 0} ?hidden=${this.#tab !== tab} @scroll=${this.#onScroll}>${panel}</div>`,
      )}`;
  }

  /** @param {Element} root Keeps the newest line in sight, unless the log has been scrolled back. */
  follow(root) {
    // Scrolling forces a layout, which most drawings can do without.
    if (!this.#logRedrawn) return;
    this.#logRedrawn = false;
    this.#logPanel = root.querySelector("#panel-log");
    if (this.#logPanel) this.#resizes.observe(this.#logPanel);
    requestAnimationFrame(() => this.#toNewestLine());
  }

  #toNewestLine() {
    if (this.#logPanel && this.#followsLog) this.#logPanel.scrollTop = this.#logPanel.scrollHeight;
  }

  /** @param {Event} event */
  #onScroll = (event) => {
    const { id, scrollHeight, scrollTop, clientHeight } = /** @type {Element} */ (event.target);
    if (id !== "panel-log" || clientHeight === 0) return;
    // Only going up lets go: a new line, or a panel that shrank, also leaves the end out of sight.
    if (scrollHeight - scrollTop - clientHeight < 8) this.#followsLog = true;
    else if (scrollTop < this.#scrollTop) this.#followsLog = false;
    this.#scrollTop = scrollTop;
  };

  /** @param {string} tab */
  show(tab) {
    this.#tab = tab;
    this.store.changed();
  }
}

/** @param {KeyboardEvent} event */
function stepTabs(event) {
  const tab = /** @type {Element} */ (event.currentTarget);
  const next = { ArrowLeft: tab.previousElementSibling, ArrowRight: tab.nextElementSibling }[event.key];
  if (!(next instanceof HTMLElement)) return;
  next.focus();
  next.click();
}
