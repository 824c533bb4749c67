// The room's page: the table, fed by the room's socket, and everything around it.

import {
  chatPanel,
  claimSeatFromLink,
  rematchButton,
  roomMenu,
  waitingRoom,
  watchRoom,
} from "./around/index.js";
import { LiveStore } from "./live/live-store.js";
import { lookBackButton, replayLinks, watchAddress } from "./replay/entry.js";
import { Table } from "./table/table.js";

const root = /** @type {HTMLElement} */ (document.getElementById("room"));
const { match = "", version = "" } = root.dataset;
const store = new LiveStore(match, version);

new Table(root, store, {
  menu: roomMenu,
  waiting: waitingRoom,
  chat: chatPanel,
  commands: lookBackButton,
  afterwards: () => [rematchButton(store), replayLinks(store)],
});
watchRoom(store);
await claimSeatFromLink(match);
store.reconnect();
watchAddress(store);
