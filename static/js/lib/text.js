// Texts in the page's language. The page loads the catalogue before any other module.

/** @type {Record<string, string>} */
const catalogue = Reflect.get(globalThis, "catalogue");
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc]/;

export const language = document.documentElement.lang;

/**
 * A text in pieces, so that a placeholder may be filled with markup. `count` chooses the plural.
 * @param {string} key
 * @param {Record<string, unknown>} params
 */
export function parts(key, params = {}) {
  const text = catalogue[key] ?? catalogue[`${key}.${params.count === 1 ? "one" : "other"}`] ?? key;
  return text.split(/\{(\w+)\}/).map((piece, index) => (index % 2 ? isolate(params[piece]) : piece));
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} [params]
 */
export const t = (key, params) => parts(key, params).join("");

/**
 * Keeps a right-to-left name from reordering the sentence around it.
 * @param {unknown} value
 */
const isolate = (value) =>
  typeof value === "string" && RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value;
