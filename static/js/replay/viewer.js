/** @import { ReplayStore } from "./replay-store.js" */
import { Table } from "../table/table.js";
import { controls, listenToKeys } from "./controls.js";
import { replayMenu } from "./menu.js";
import { pointsPanel } from "./points.js";

// Safari refuses more than a hundred changes of address in ten seconds, which a held key would make.
const ADDRESS_MS = 120;

/** The number of moves that the page's address names, if it does. */
export function movesInAddress() {
  const moves = new URLSearchParams(location.search).get("move") ?? "";
  return /^\d+$/.test(moves) ? Number(moves) : null;
}

/**
 * Shows a replay on the live table's board, and keeps its position in the address, until `signal` aborts.
 * @param {HTMLElement} root
 * @param {ReplayStore} store
 * @param {{tabs?: Record<string, () => unknown>, extra?: () => unknown, signal: AbortSignal}} parts
 */
export function showReplay(root, store, { tabs, extra, signal }) {
  root.classList.add("replay");
  const panels = { points: () => pointsPanel(store), ...tabs };
  /** @type {Table} */
  const table = new Table(root, store, {
    menu: () => replayMenu(store, Object.keys(panels), (tab) => revealTab(table, tab)),
    bar: () => controls(store, extra?.()),
    tabs: () => panels,
  });
  store.onSeek = () => table.unfolding.stop();
  listenToKeys(store, signal);
  const stopFollowing = followInAddress(store);
  signal.addEventListener("abort", () => {
    stopFollowing();
    store.pause();
    table.close();
  });
  return table;
}

/** @type {(table: Table, tab: string) => void} On a phone, the tabs are out of sight below the board. */
export function revealTab(table, tab) {
  table.desk.show(tab);
  table.root.querySelector(".desk")?.scrollIntoView({ block: "center" });
}

/** @param {ReplayStore} store */
function followInAddress(store) {
  let timer = 0;
  const write = () => {
    timer = 0;
    const { at } = store.position;
    if (at !== movesInAddress()) history.replaceState(history.state, "", `${location.pathname}?move=${at}`);
  };
  const unsubscribe = store.subscribe(() => {
    timer ||= window.setTimeout(write, ADDRESS_MS);
  });
  return () => {
    unsubscribe();
    clearTimeout(timer);
  };
}
