import { takeSeat } from "../lib/join.js";
import { html, live, nothing } from "../lib/lit.js";
import { recall, remember } from "../lib/settings.js";
import { t } from "../lib/text.js";
import { SHAPES, shape } from "../table/shape.js";

/** @import { Colour, View } from "../live/protocol.js" */
/** @import { Store } from "../live/store.js" */

const COLOURS = /** @type {Colour[]} */ (Object.keys(SHAPES));
const form = {
  name: recall("name") ?? "",
  colour: recall("colour"),
  dummy_colour: "",
  error: "",
  busy: false,
};

/**
 * The colours that are free and the one that is selected, which gives way when someone else takes it.
 * @param {View} view
 */
function palette(view) {
  // A bot gives up its colour to anyone who wants it.
  const people = view.seats.filter((seat) => seat && !seat.bot);
  const picksDummy = view.dummy_colour !== null && people.length === 0;
  const unused = COLOURS.filter((colour) => !people.some((seat) => seat?.colour === colour));
  const own = unused.filter((colour) => picksDummy || colour !== view.dummy_colour);
  const colour = own.find((free) => free === form.colour) ?? own[0];
  const dummy = unused.filter((free) => free !== colour);
  const dummyColour = dummy.find((free) => free === (form.dummy_colour || view.dummy_colour)) ?? dummy.at(-1);
  return { own, colour, dummy, dummyColour: picksDummy ? dummyColour : undefined };
}

/**
 * @param {Store} store
 * @param {View} view
 */
export function joinForm(store, view) {
  const { own, colour, dummy, dummyColour } = palette(view);

  /** @param {{target: HTMLInputElement}} event */
  const edit = ({ target }) => {
    Object.assign(form, { [target.name]: target.value, error: "" });
    store.changed();
  };

  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    if (form.busy) return;
    form.busy = true;
    try {
      await takeSeat(store.matchId, { name: form.name, colour, dummy_colour: dummyColour });
      remember("name", form.name.trim());
      remember("colour", colour);
      store.reconnect();
    } catch (error) {
      form.error = /** @type {Error} */ (error).message;
    }
    form.busy = false;
    store.changed();
  };

  return html`<form class="join-form" @input=${edit} @submit=${submit}>
    <label class="field">
      <span>${t("join.name")}</span>
      <input name="name" dir="auto" autocomplete="nickname" enterkeyhint="go" autofocus .value=${form.name}
        aria-describedby="join-error" />
    </label>
    ${swatches("colour", t("join.colour"), own, colour)}
    ${dummyColour ? swatches("dummy_colour", t("join.dummy_colour"), dummy, dummyColour) : nothing}
    <p id="join-error" class="error" role="alert">${form.error || nothing}</p>
    <button class="button primary">${t("join.submit")}</button>
    <p class="muted">${t("join.watch")}</p>
  </form>`;
}

/**
 * @param {string} name
 * @param {string} legend
 * @param {Colour[]} free
 * @param {Colour} selected
 */
function swatches(name, legend, free, selected) {
  /** @param {Colour} colour */
  const swatch = (colour) =>
    html`<label class="swatch" title=${t(`colour.${colour}`)}>
      <input type="radio" name=${name} value=${colour} aria-label=${t(`colour.${colour}`)}
        .checked=${live(colour === selected)} ?disabled=${!free.includes(colour)} />
      ${shape(colour)}
    </label>`;
  return html`<fieldset>
    <legend>${legend}</legend>
    <div class="swatches">${COLOURS.map(swatch)}</div>
  </fieldset>`;
}
