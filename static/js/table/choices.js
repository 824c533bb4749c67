// Reads a prompt's options as things to touch. A move that takes two touches is begun by holding its first
// words, such as `move 1 toledo`, `tile 8` or, for a Caballero from the Court, `place`.

/** @import { Prompt } from "../live/protocol.js" */

/** @typedef {{words: string, whole: boolean, owner?: string}} Choice A move, or the start of one to hold. */

/** @type {(prompt: Prompt, start: string) => string[]} */
export const optionsFrom = (prompt, start) => prompt.options.filter((move) => move.startsWith(`${start} `));

/**
 * What is held before anything has been touched.
 * @param {Prompt | null} prompt
 */
export function heldAtFirst(prompt) {
  if (prompt?.kind !== "tile") return null;
  return optionsFrom(prompt, "tile 8").length > 0 ? "tile 8" : "tile 4";
}

/**
 * @param {Prompt | null} prompt
 * @param {string | null} held
 * @returns {Map<string, Choice[]>} by the last or the source word of the options, which on the map is a place
 */
export function choicesByPlace(prompt, held) {
  /** @type {Map<string, Choice[]>} */
  const found = new Map();
  if (!prompt) return found;
  const picksUp = !held && optionsFrom(prompt, "move").length > 0;
  for (const move of held
    ? optionsFrom(prompt, held)
    : picksUp
      ? optionsFrom(prompt, "move")
      : prompt.options) {
    const words = move.split(" ");
    if (picksUp) words.pop();
    const place = words[words.length - 1];
    const owner = picksUp || words[0] === "remove" ? words[1] : undefined;
    const choices = found.get(place) ?? [];
    if (!choices.some((choice) => choice.owner === owner)) {
      found.set(place, [...choices, { words: words.join(" "), whole: !picksUp, owner }]);
    }
  }
  return found;
}
