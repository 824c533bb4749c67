/** @import { MatchEvent, View } from "../live/protocol.js" */
/** @import { Scene } from "./table.js" */
import { html } from "../lib/lit.js";
import { t } from "../lib/text.js";
import { crown } from "./art.js";
import { nameOf, shapeOf } from "./owners.js";
import { PLACES, placeName } from "./places.js";
import { outcome } from "./question.js";

/**
 * Each seat's points by where they came from, and by place. Each of the two adds up to the score.
 * @param {View} view
 * @param {MatchEvent[]} events
 */
function breakdown(view, events) {
  /** @type {(labels: string[]) => Map<string, number[]>} */
  const rows = (labels) => new Map(labels.map((label) => [label, view.seats.map(() => 0)]));
  const scorings = events
    .filter(({ type }) => type === "scoring")
    .map(({ round }) => t("table.result.general", { round }));
  const [cards, king, grande] = ["cards", "king", "grande"].map((source) => t(`table.result.${source}`));
  const sources = rows([...scorings, cards, king, grande]);
  const places = rows(PLACES.map(placeName));
  /** @type {(row: number[] | undefined, seat: number, points: number) => void} */
  const add = (row = [], seat, points) => {
    row[seat] += points;
  };
  let general = -1;
  for (const event of events) {
    if (event.type === "scoring") general += 1;
    if (event.type !== "score") continue;
    for (const [seat, points] of event.points.entries()) {
      const [forKing, forGrande] = [event.king, event.grande].map((bonus) =>
        bonus?.seat === seat ? bonus.points : 0,
      );
      add(sources.get(event.card ? cards : scorings[general]), seat, points - forKing - forGrande);
      add(sources.get(king), seat, forKing);
      add(sources.get(grande), seat, forGrande);
      add(places.get(placeName(event.place)), seat, points);
    }
  }
  return { sources, places };
}

/** @param {View} view The seats, best first. A seat that resigned may have more points than the winner. */
function ranking({ seats, winners, scores }) {
  /** @param {number} seat */
  const won = (seat) => Number(winners.includes(seat));
  return [...seats.keys()].sort((a, b) => won(b) - won(a) || scores[b] - scores[a]);
}

/** @type {(view: View, events: MatchEvent[]) => unknown} */
export function pointsTables(view, events) {
  const { sources, places } = breakdown(view, events);
  const ranked = ranking(view);
  /** @type {(caption: string, rows: Map<string, number[]>) => unknown} */
  const table = (caption, rows) => html`<table>
    <thead><tr><th scope="col">${caption}</th>
      ${ranked.map(
        (seat) =>
          html`<th scope="col">${shapeOf(view, seat)}<span class="visually-hidden">${nameOf(view, seat)}</span></th>`,
      )}
    </tr></thead>
    <tbody>
      ${[...rows].map(
        ([label, points]) =>
          html`<tr><th scope="row">${label}</th>${ranked.map((seat) => html`<td>${points[seat] || "–"}</td>`)}</tr>`,
      )}
    </tbody>
    <tfoot><tr><th scope="row">${t("table.result.total")}</th>${ranked.map((seat) => html`<td>${view.scores[seat]}</td>`)}</tr></tfoot>
  </table>`;
  return [table(t("table.result.by_source"), sources), table(t("table.result.by_place"), places)];
}

/**
 * @param {Scene} scene
 * @param {unknown} actions such as the rematch button
 */
export function result({ view, store }, actions) {
  const resigned = view.seats.flatMap((seat) => (seat?.resigned ? t("log.resign", { name: seat.name }) : []));
  const best = Math.max(1, ...view.scores);
  return html`<section class="result paper" aria-labelledby="outcome" tabindex="0">
    <div class="verdict">
      ${view.winners.length > 0 ? crown : ""}
      <h2 id="outcome">${outcome(view)}</h2>
      ${resigned.length > 0 ? html`<p class="muted">${resigned.join(" ")}</p>` : ""}
      <ol class="standings">
        ${ranking(view).map(
          (seat) => html`<li>
            ${shapeOf(view, seat)}<bdi>${nameOf(view, seat)}</bdi><b>${view.scores[seat]}</b>
            <span class="length" .style=${`width:${(view.scores[seat] / best) * 100}%;background:var(--${view.seats[seat]?.colour})`}></span>
          </li>`,
        )}
      </ol>
      <div class="actions">${actions}</div>
    </div>
    ${pointsTables(view, store.events)}
  </section>`;
}
