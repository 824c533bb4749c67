/** @import { Decision } from "./decision.js" */

const FIRST_CHOICE = ['[data-command="confirm"]', ".plaque.lit", ".action-card.lit", ".lit.primary", ".lit"];

/** Leads the eye and the keyboard to the next step of one's own decision, and never away from anything else. */
export class Attention {
  #step = "";
  #hinted = false;
  #acted = false;
  #byKeyboard = false;
  /** @type {Element | null} */
  #focused = null;

  /**
   * @param {HTMLElement} root
   * @param {Decision} decision
   * @param {AbortSignal} signal
   */
  constructor(root, decision, signal) {
    this.root = root;
    this.decision = decision;
    /** @param {Event} event */
    const onInput = ({ type, target }) => {
      this.#byKeyboard = type === "keydown";
      root.classList.toggle("by-keyboard", this.#byKeyboard && !(target instanceof HTMLInputElement));
      const inPlay = target instanceof Element && target.closest(".map, .offer, .bar");
      this.#acted = Boolean(inPlay) && !(target instanceof Element && target.matches(".question"));
    };
    for (const type of ["keydown", "pointerdown"])
      root.addEventListener(type, onInput, { capture: true, signal });
  }

  beforeDrawing() {
    this.#focused = document.activeElement;
  }

  afterDrawing() {
    const { prompt, held, picking, confirming } = this.decision;
    const step = [prompt?.id, held, picking, confirming?.move].join();
    const led = step !== this.#step && this.#acted;
    const arrived = !this.#step && this.decision.store.view !== null;
    if (this.decision.store.view) this.#step = step;
    // A hint makes the bar taller, or shorter when it goes.
    const resized = this.#hinted !== Boolean(this.decision.store.hint) && prompt?.kind === "take";
    this.#hinted = Boolean(this.decision.store.hint);
    if ((led || arrived || resized) && prompt && !confirming && !picking) this.#reveal(prompt.kind);
    if (led && this.#byKeyboard) this.#focusNext();
    else if (this.#focused?.isConnected === false) this.#find(".question")?.focus({ preventScroll: true });
    // Once the decision has passed to another seat, what comes next is no answer to one's own input.
    if (!prompt) this.#acted = false;
  }

  /** @param {string} selector */
  #find(selector) {
    return /** @type {HTMLElement | null} */ (this.root.querySelector(selector));
  }

  #focusNext() {
    const stays =
      !this.decision.confirming && !this.decision.picking && document.activeElement?.matches(".plaque.lit");
    if (stays) return;
    const choices = [...(this.decision.picking ? [".choices .lit"] : FIRST_CHOICE), ".question"];
    choices
      .map((selector) => this.#find(selector))
      .find(Boolean)
      ?.focus();
  }

  /** @param {string} kind On a phone, the cards and the map do not fit on the screen together. */
  #reveal(kind) {
    requestAnimationFrame(() => {
      if (kind === "take") scrollBy(0, offerBelowBar(this.root));
      else if (this.#find(".plaque.lit")) scrollTo({ top: 0 });
    });
  }
}

/** @param {ParentNode} root How far the action cards reach under the bar, in pixels; negative if they end above it. */
function offerBelowBar(root) {
  const [offer, dock] = [".offer", ".dock"].map((part) => root.querySelector(part)?.getBoundingClientRect());
  return offer && dock?.height ? Math.ceil(offer.bottom - dock.top) : 0;
}

/** Scrolls a small screen to the action cards or, from nearer them than the top, back to the top. */
export function peekAtOffer() {
  const hidden = offerBelowBar(document);
  scrollTo({ top: hidden > scrollY ? scrollY + hidden : 0 });
}
