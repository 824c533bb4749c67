/** @import { Timeline, Unit } from "./timeline.js" */
import { SCORE_MS } from "../live/pacer.js";
import { Store } from "../live/store.js";

/** @type {Record<Unit, number>} */
const AUTOPLAY_MS = { move: 850, turn: 2200, round: 2600, scoring: 2600 };

/** A store that shows one position of a timeline, and moves along it. */
export class ReplayStore extends Store {
  index = 0;
  /** @type {Unit} */
  unit = "move";
  playing = false;
  /** Called before each change of position. */
  onSeek = () => {};
  #timer = 0;

  /**
   * @param {string} matchId
   * @param {Timeline} timeline
   * @param {number} index
   */
  constructor(matchId, timeline, index) {
    super(matchId);
    this.timeline = timeline;
    this.#show(index, false);
  }

  get position() {
    return this.timeline.positions[this.index];
  }

  /** @param {number} index */
  seek(index) {
    this.pause();
    this.#show(index, false);
  }

  /**
   * @param {number} direction 1 or -1
   * @param {Unit} unit
   */
  step(direction, unit = this.unit) {
    this.pause();
    this.#step(direction, unit);
  }

  /** @param {Unit} unit */
  stepBy(unit) {
    this.unit = unit;
    this.changed();
  }

  togglePlay() {
    if (this.playing) return this.pause();
    this.playing = true;
    if (this.index < this.timeline.last) return this.#playOn();
    this.#show(0, false);
    this.#timer = window.setTimeout(() => this.#playOn(), AUTOPLAY_MS[this.unit]);
  }

  pause() {
    clearTimeout(this.#timer);
    this.playing = false;
    this.changed();
  }

  /** Skipping a scoring also skips autoplay's wait for it. @override */
  catchUp() {
    if (this.playing) this.#wait(0);
  }

  /** @param {Timeline} timeline The same match, further on. */
  extend(timeline) {
    const { at } = this.position;
    this.timeline = timeline;
    this.#show(timeline.indexAt(at), false);
  }

  #playOn() {
    const { told } = this.position;
    const animated = this.#step(1, this.unit) && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    const scored = this.events
      .slice(told)
      .filter(({ type, counts }) => type === "score" && counts.some(Boolean));
    if (this.index === this.timeline.last) this.pause();
    else this.#wait(animated ? scored.length * SCORE_MS : 0);
  }

  /** @param {number} longer */
  #wait(longer) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#playOn(), AUTOPLAY_MS[this.unit] + longer);
  }

  /** @type {(direction: number, unit: Unit) => boolean} Whether the step is small enough to be animated. */
  #step(direction, unit) {
    const animated = direction > 0 && (unit === "move" || unit === "turn");
    this.#show(this.timeline.next(this.index, direction, unit), animated);
    return animated;
  }

  /** @type {(index: number, animated: boolean) => void} */
  #show(index, animated) {
    this.onSeek();
    this.index = index;
    const { view, at, told } = this.position;
    const events = this.timeline.events.slice(0, told);
    // The table animates events that carry on from the very last one that it drew. A copy breaks that link.
    const link = this.events.length - 1;
    if (link >= 0 && link < told) events[link] = animated ? this.events[link] : { ...events[link] };
    Object.assign(this, { view, events, seq: at, hint: null });
    this.changed();
  }
}
