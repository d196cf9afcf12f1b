// Draws the timeline and the flame chart.
import { colourOf, LEGEND, runEnd, threads } from './model.js';
import { byId, ms, number } from './text.js';
import { AXIS, HEADING, OVERVIEW, panes, view, width } from './view.js';

/** @typedef {import('./model.js').Bar} Bar */

/** The colours that stand for trouble, which shows in full however short it is. */
const URGENT = new Set(['late', 'long']);

/** Paints one stretch of time across a canvas. */
class Painter {
  /** @param {import('./view.js').Pane} pane @param {Record<string, string>} colours */
  constructor({ canvas, height }, colours) {
    this.width = width();
    this.height = height;
    this.colours = colours;
    this.named = true; // whether bars show their names
    canvas.style.height = `${height}px`;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    this.context = canvas.getContext('2d');
    this.context.scale(devicePixelRatio, devicePixelRatio);
    this.context.font = '11px system-ui, sans-serif';
    this.context.textBaseline = 'middle';
    this.span(view.start, view.end);
  }

  /** @param {number} start @param {number} end */
  span(start, end) {
    this.start = start;
    this.end = end;
    this.scale = this.width / (end - start);
  }

  /** @param {number} time @returns {number} */
  x(time) {
    return Math.min(Math.max((time - this.start) * this.scale, 0), this.width);
  }

  /** @param {string} colour @param {[x: number, y: number, width: number, height: number]} rectangle */
  fill(colour, ...rectangle) {
    this.context.fillStyle = this.colours[colour];
    this.context.fillRect(...rectangle);
  }

  /** @param {string} colour @param {[x: number, y: number, width: number, height: number]} rectangle */
  outline(colour, ...rectangle) {
    this.context.strokeStyle = this.colours[colour];
    this.context.lineWidth = 2;
    this.context.strokeRect(...rectangle);
  }

  /** @param {string} colour @param {string} text @param {number} x @param {number} y @param {number} [room] */
  write(colour, text, x, y, room = this.width) {
    const fits = Math.floor(text.length * room / this.context.measureText(text).width);
    if (fits < text.length) text = fits > 3 ? `${text.slice(0, fits - 2)}…` : '';
    this.context.fillStyle = this.colours[colour];
    this.context.fillText(text, x, y, room);
  }

  /** @param {number} top @param {boolean} labelled */
  grid(top, labelled) {
    const APART = 110;
    const magnitude = 10 ** Math.floor(Math.log10(APART / this.scale));
    const step = magnitude * [1, 2, 5, 10].find((n) => n * magnitude * this.scale >= APART);
    const digits = Math.max(-Math.floor(Math.log10(step) + 1e-9), 0);
    this.fill('panel', 0, top, this.x(data.start), this.height); // before the mark
    for (let n = Math.ceil(this.start / step); n * step < this.end; n++) {
      const x = Math.round(this.x(n * step));
      this.fill('line', x, top, 0.5, this.height);
      const text = `${number(n * step, digits)} ms`;
      const fits = x + 4 + this.context.measureText(text).width <= this.width;
      if (labelled && fits) this.write('faint', text, x + 4, top + AXIS / 2);
    }
  }

  /**
   * Bars that are too thin to draw are added up by pixel, so that a thread looks as busy as it was.
   * @param {import('./view.js').Band} band
   */
  band({ track, top, laneHeight }) {
    const height = laneHeight - 1;
    const lanes = Array.from({ length: track.lanes }, () => ({ busy: new Float32Array(this.width + 1), colours: [] }));
    const drawn = [];
    for (const bar of track.bars) {
      if (bar.end < this.start || bar.start > this.end) continue;
      const colour = colourOf(bar);
      const [left, right] = [this.x(bar.start), this.x(bar.end)];
      if (URGENT.has(colour) || bar.entry || (bar.count === 1 && right - left >= 2)) {
        drawn.push(bar);
        continue;
      }
      const lane = lanes[bar.lane ?? 0];
      const share = bar.busy / (bar.end - bar.start) || 0;
      for (let x = Math.floor(left); x <= right; x++) {
        const part = share * (Math.min(right, x + 1) - Math.max(left, x));
        if (part >= lane.busy[x]) lane.colours[x] = colour;
        lane.busy[x] += part;
      }
    }
    lanes.forEach(({ busy, colours }, lane) => colours.forEach((colour, x) => {
      const filled = Math.min(Math.max(busy[x] * height, 2), height);
      this.fill(colour, x, top + lane * laneHeight + height - filled, 1, filled);
    }));
    const isUrgent = (/** @type {Bar} */ bar) => Number(URGENT.has(colourOf(bar)));
    for (const bar of drawn.sort((a, b) => isUrgent(a) - isUrgent(b))) this.bar(bar, top + (bar.lane ?? 0) * laneHeight, height);
  }

  /** @param {Bar} bar @returns {[left: number, width: number]} */
  extent(bar) {
    const left = Math.min(this.x(bar.start), this.width - 2);
    return [left, Math.max(this.x(bar.until ?? bar.end) - left - 0.5, bar.entry ? 3 : 1.5)];
  }

  /** @param {Bar} bar @param {number} y @param {number} height */
  bar(bar, y, height) {
    const [left, wide] = this.extent(bar);
    const { kind, name } = bar.label;
    this.fill(colourOf(bar), left, y, wide, height);
    if (wide > 24 && this.named && kind !== 'presented' && kind !== 'dropped') {
      this.write(kind === 'library' ? 'faint' : 'ink', name, left + 4, y + height / 2 + 0.5, wide - 7);
    }
  }

  /** @param {import('./view.js').Band[]} bands */
  bands(bands) {
    for (const band of bands) {
      if (band.track.name) this.write('faint', band.track.name, 4, band.top - HEADING / 2 + 1);
      this.band(band);
    }
    const bar = view.selected;
    const band = bands.find(({ track }) => track.bars.includes(bar));
    if (band && bar.end >= this.start && bar.start <= this.end) {
      const [left, wide] = this.extent(bar);
      this.outline('ink', left - 1, band.top + (bar.lane ?? 0) * band.laneHeight, wide + 2, band.laneHeight - 1);
    }
  }

  /** Draws the main thread over the whole run, and the part of it that is in view. */
  overview() {
    this.span(0, runEnd);
    this.named = false;
    this.fill('panel', 0, 0, this.width, OVERVIEW);
    const bars = threads[0].tasks.bars;
    this.band({ track: { bars, lanes: 1 }, top: 3, laneHeight: OVERVIEW - 4 });
    this.outline('accent', this.x(view.start) + 1, 1, Math.max(this.x(view.end) - this.x(view.start) - 2, 2), OVERVIEW - 2);
  }
}

export function draw() {
  const style = getComputedStyle(document.documentElement);
  const names = [...Object.keys(LEGEND), 'panel', 'line', 'ink', 'faint', 'accent'];
  const colours = Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
  const [above, below] = panes();

  const timeline = new Painter(above, colours);
  timeline.grid(OVERVIEW, true);
  timeline.bands(above.bands);
  timeline.overview();

  const flame = new Painter(below, colours);
  flame.grid(0, false);
  if (threads.length > 1) flame.write('faint', `Calls of ${view.thread.name}`, 4, HEADING / 2 + 1);
  flame.bands(below.bands);

  byId('range').textContent = `Showing ${ms(view.end - view.start)} of ${ms(runEnd)}, from ${ms(view.start)}`;
}
