/** @import { Colour } from "../live/protocol.js" */
import { html, svg } from "../lib/lit.js";

/** Every colour has a shape of its own, on a 32 by 32 grid; `line` is the baseline of a number inside it. */
export const SHAPES = {
  red: { fill: "#b8261c", ink: "#fff", line: 22, path: "M16 1.5a14.5 14.5 0 1 0 .01 0Z" },
  blue: { fill: "#1c56a8", ink: "#fff", line: 22, path: "M5 3h22l2 2v22l-2 2H5l-2-2V5Z" },
  green: {
    fill: "#1d7440",
    ink: "#fff",
    line: 20.5,
    path: "M2.5 2h27v13c0 8-7 13-13.5 16.5C9.5 28 2.5 23 2.5 15Z",
  },
  yellow: { fill: "#f4bf2a", ink: "#2b1d0e", line: 22, path: "M16-1 33 16 16 33-1 16Z" },
  purple: { fill: "#7a3a9e", ink: "#fff", line: 25.5, path: "M14 1h4l15 26-2 3H1l-2-3Z" },
  grey: { fill: "#55544e", ink: "#fff", line: 22, path: "M8 2h16l8 14-8 14H8L0 16Z" },
};

/**
 * An owner's shape, 1em wide, optionally with a number in it. It is decoration: name the owner in text too.
 * @param {Colour} colour
 * @param {number | string} [label]
 */
export function shape(colour, label) {
  const { fill, ink, line, path } = SHAPES[colour];
  const size = String(label).length > 1 ? 16 : 19;
  return html`<svg class="shape" viewBox="-2 -2 36 36" width="1em" height="1em" aria-hidden="true">
    <path d=${path} fill=${fill} stroke="#fff8e7" stroke-width="1.8" stroke-linejoin="round" />
    ${
      label === undefined
        ? ""
        : svg`<text x="16" y=${line + (size - 18) / 3} fill=${ink} font-size=${size} font-weight="700" text-anchor="middle">${label}</text>`
    }
  </svg>`;
}
