// What the chart shows, and where.
import { runEnd, threads, tracks } from './model.js';
import { byId } from './text.js';

/**
 * @typedef {import('./model.js').Bar} Bar
 * @typedef {import('./model.js').Track} Track
 * @typedef {{track: Track, top: number, laneHeight: number}} Band A track's place on a canvas.
 * @typedef {{canvas: HTMLCanvasElement, bands: Band[], height: number}} Pane
 */

export const OVERVIEW = 20;
export const AXIS = 20;
export const HEADING = 16;
const LANE = 18;
const THIN_LANE = 14;
const SHORTEST = 0.02;

export const view = {
  start: 0,
  end: runEnd,
  thread: threads[0],
  folded: true,
  /** @type {Bar | undefined} */
  selected: undefined,
};

export const width = () => byId('tracks').clientWidth;

/** @returns {number} pixels for each millisecond */
export const scale = () => width() / (view.end - view.start);

/** @param {number} x @returns {number} */
export const timeAt = (x) => view.start + x / scale();

/** @returns {Track[]} the rows of the flame chart */
export const flameRows = () => (!view.folded && view.thread.whole) || view.thread.folded;

/** @param {string} id @param {Track[]} list @param {number} top @returns {Pane} */
function paneOf(id, list, top) {
  const bands = list.map((track) => {
    const band = { track, top: top + (track.name ? HEADING : 0), laneHeight: track.lanes > 1 ? THIN_LANE : LANE };
    top = band.top + track.lanes * band.laneHeight;
    return band;
  });
  return { canvas: /** @type {HTMLCanvasElement} */ (byId(id)), bands, height: top + 2 };
}

/** @returns {[timeline: Pane, flame: Pane]} */
export const panes = () => [paneOf('tracks', tracks, OVERVIEW + AXIS), paneOf('flame', flameRows(), threads.length > 1 ? HEADING : 0)];

/** @param {number} start @param {number} end */
export function show(start, end) {
  const length = Math.min(Math.max(end - start, SHORTEST), runEnd);
  view.start = Math.min(Math.max((start + end - length) / 2, 0), runEnd - length);
  view.end = view.start + length;
}

/** @param {number} factor @param {number} around */
export function zoom(factor, around) {
  factor = Math.max(factor, SHORTEST / (view.end - view.start));
  show(around - (around - view.start) * factor, around + (view.end - around) * factor);
}

/** @param {number} by */
export const move = (by) => show(view.start + by, view.end + by);

/** @param {Bar} bar */
export function zoomTo(bar) {
  const margin = (bar.end - bar.start) / 20 || 20;
  show(bar.start - margin, bar.end + margin);
}

/** @param {Bar[]} bars @param {number} time @returns {Bar | undefined} the longest of those that are nearest */
export function nearest(bars, time) {
  let best;
  let least = Infinity;
  for (const bar of bars) {
    const distance = Math.max(bar.start - time, time - (bar.until ?? bar.end), 0);
    if (distance < least || (distance === least && bar.busy > best.busy)) {
      best = bar;
      least = distance;
    }
  }
  return best;
}

/** @param {Pane} pane @param {number} x @param {number} y @returns {Bar | undefined} */
export function barAt({ bands }, x, y) {
  const SLACK = 4;
  const band = bands.find(({ track, top, laneHeight }) => top <= y && y < top + track.lanes * laneHeight);
  if (!band) return undefined;
  const lane = Math.floor((y - band.top) / band.laneHeight);
  const [from, to] = [timeAt(x - SLACK), timeAt(x + SLACK)];
  const near = band.track.bars.filter((bar) => (bar.lane ?? 0) === lane && bar.start <= to && bar.end >= from);
  return nearest(near, timeAt(x));
}
