/** @import { Colour } from "../live/protocol.js" */
import { html } from "../lib/lit.js";
import { SHAPES } from "./shape.js";

export const crown = html`<svg class="crown" viewBox="0 0 32 28" aria-hidden="true">
  <g fill="#f7c631" stroke="#5a3a08" stroke-width="1.4" stroke-linejoin="round">
    <path d="M6 22 3 8l7.5 6L16 4l5.5 10L29 8l-3 14Z" /><path d="M6 22h20v4H6Z" fill="#d9930f" />
    <circle cx="3.2" cy="7" r="2.2" /><circle cx="16" cy="3.2" r="2.4" /><circle cx="28.8" cy="7" r="2.2" />
  </g>
  <circle cx="16" cy="17" r="2" fill="#b8261c" />
</svg>`;

/** @param {Colour} colour A Grande: a banner that bears its owner's shape. */
export const banner = (colour) =>
  html`<svg class="banner" viewBox="0 0 22 30" aria-hidden="true">
    <path d="M2.5 3h17v25l-8.5-5-8.5 5Z" fill=${SHAPES[colour].fill} stroke="#fff8e7" stroke-width="1.4" />
    <path d="M1 3h20" stroke="#5a3a08" stroke-width="2.4" stroke-linecap="round" />
    <path d=${SHAPES[colour].path} fill=${SHAPES[colour].ink} transform="translate(6 8) scale(.31)" />
  </svg>`;

export const compass = html`<svg class="compass" viewBox="-50 -50 100 100" aria-hidden="true">
  <g fill="none" stroke="currentColor"><circle r="30" /><circle r="34" stroke-dasharray="1 3.45" stroke-width="3" />
    <path d="M0-48 7-7 48 0 7 7 0 48-7 7-48 0-7-7ZM-20-20 20 20M20-20-20 20" /></g>
  <path fill="currentColor" d="M0-48 7-7 0 0ZM48 0 7 7 0 0ZM0 48-7 7 0 0ZM-48 0-7-7 0 0Z" />
</svg>`;

/** @param {string} path */
const sign = (path) =>
  html`<svg class="sign" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>`;

export const SIGNS = {
  hint: sign("M9.5 18h5m-4 3h3M9 15c0-2-3-3-3-6.5a6 5.5 0 0 1 12 0c0 3.5-3 4.5-3 6.5Z"),
  undo: sign("M9 5 4 10l5 5m-5-5h10a5 5 0 0 1 0 10h-3"),
};

const EMBLEMS = [
  "M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4",
  "M4 4l12 12m-3 2 5-5m-2 3 4 4M20 4 8 16m3 2-5-5m2 3-4 4",
  "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3L12 17l-5.6 3.2 1.2-6.3L3 9.6l6.3-.8Z",
  "M6 21V3m0 1h13l-3 4 3 4H6",
  "M4.5 18 3 7l5 4 4-7 4 7 5-4-1.5 11ZM5 21h14",
];

/** @param {number} stack The emblem of a stack of action cards, 1 to 5. */
export const emblem = (stack) =>
  html`<svg class="emblem" viewBox="0 0 24 24" aria-hidden="true"><path d=${EMBLEMS[stack - 1]} /></svg>`;
