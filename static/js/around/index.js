// Everything around the table, as the room's page uses it.

import { watchChat } from "./chat.js";
import { watchRematch } from "./rematch.js";
import { watchSeat } from "./seat-link.js";
import { watchTurn } from "./turn.js";

export { chatPanel } from "./chat.js";
export { roomMenu } from "./menu.js";
export { rematchButton } from "./rematch.js";
export { claimSeatFromLink } from "./seat-link.js";
export { waitingRoom } from "./waiting.js";

/** @import { Store } from "../live/store.js" */

/** @param {Store} store */
export function watchRoom(store) {
  watchTurn(store);
  watchChat(store);
  watchRematch(store);
  watchSeat(store);
}
