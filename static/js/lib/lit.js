// The one place that knows where lit-html is. There is no styleMap: it writes a style attribute,
// which the content security policy forbids.
export { classMap } from "../../vendor/lit-html/directives/class-map.js";
export { guard } from "../../vendor/lit-html/directives/guard.js";
export { keyed } from "../../vendor/lit-html/directives/keyed.js";
export { live } from "../../vendor/lit-html/directives/live.js";
export { ref } from "../../vendor/lit-html/directives/ref.js";
export { repeat } from "../../vendor/lit-html/directives/repeat.js";
export { html, nothing, render, svg } from "../../vendor/lit-html/lit-html.js";
