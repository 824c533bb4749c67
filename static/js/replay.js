// The replay's page, for a match that has ended. One that is still on is looked back on in its room.

import { Refusal } from "./lib/api.js";
import { html, render } from "./lib/lit.js";
import { t } from "./lib/text.js";
import { ReplayStore } from "./replay/replay-store.js";
import { Review } from "./replay/review.js";
import { Timeline } from "./replay/timeline.js";
import { movesInAddress, revealTab, showReplay } from "./replay/viewer.js";

const root = /** @type {HTMLElement} */ (document.getElementById("room"));
const { match = "" } = root.dataset;

/** @type {(text: string, href: string, action: string) => unknown} */
const explain = (text, href, action) =>
  render(
    html`<main class="replay-missing">
      <h1>${t("replay.title")}</h1><p>${text}</p><a class="button primary" href=${href}>${action}</a>
    </main>`,
    root,
  );

/** @param {Timeline} timeline */
function open(timeline) {
  const store = new ReplayStore(match, timeline, timeline.indexAt(movesInAddress() ?? 0));
  const review = new Review(store);
  const wantsReview = new URLSearchParams(location.search).has("review");
  const { signal } = new AbortController();
  const tabs = { review: () => review.draw() };
  const table = showReplay(root, store, { tabs, extra: () => review.comparison(), signal });
  if (!wantsReview) return table.desk.show("points");
  review.start();
  revealTab(table, "review");
}

try {
  const timeline = await Timeline.load(match);
  if (!timeline.begun) explain(t("replay.not_begun"), `m/${match}`, t("replay.to_room"));
  else if (timeline.ended) open(timeline);
  else location.replace(`m/${match}?move=${movesInAddress() ?? 0}`);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  explain(error.message, location.href, t("replay.again"));
}
