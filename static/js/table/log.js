/** @import { MatchEvent, View } from "../live/protocol.js" */
/** @import { Scene } from "./table.js" */
import { guard, html } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { shapeOf } from "./owners.js";
import { lines } from "./sentences.js";

/** @param {Scene} scene The log, round by round: only a round that has changed is put into words again. */
export function log({ view, store, changes, unfolding }) {
  // The last scoring is not given away before it has unfolded.
  const suspense = view.status !== "playing" && unfolding.current;
  const events = suspense ? store.events.slice(0, store.events.indexOf(suspense) + 1) : store.events;
  const starts = [...events.keys()].filter((index) => index === 0 || events[index].type === "round");
  return starts.map((start, index) => {
    const end = starts[index + 1] ?? events.length;
    const hasNews = store.you && changes.since > 0 && changes.since >= start && changes.since < end;
    const news = hasNews ? changes.since - start : -1;
    const draw = () => html`<div class="log-round">${round(view, events.slice(start, end), news)}</div>`;
    return guard([events[end - 1], news, view.seats], draw);
  });
}

/** @type {(view: View, events: MatchEvent[], news: number) => unknown} `news` indexes the first unseen event. */
function round(view, events, news) {
  const all = lines(view, events);
  const firstNew = news < 0 ? undefined : all.find((line) => line.at >= news);
  return all.map(
    (line) => html`${line === firstNew ? html`<p class="news">${t("log.since")}</p>` : ""}
      <p class="line ${line.type}-line">${line.owner === undefined ? "" : shapeOf(view, line.owner)}${line.text}</p>`,
  );
}
