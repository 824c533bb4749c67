// A new seat link with its copy button and QR code. Only the browser knows a sub-path that a proxy strips.

import { linkBox, roomLink } from "./around/share.js";
import { render } from "./lib/lit.js";
import { t } from "./lib/text.js";

const plain = /** @type {HTMLInputElement} */ (document.getElementById("link"));
const link = roomLink(document.getElementById("room")?.dataset.match ?? "") + new URL(plain.value).hash;
const box = document.createElement("div");
box.className = "stack";
render(linkBox(link, t("seat_link.title")), box);
plain.replaceWith(box);
