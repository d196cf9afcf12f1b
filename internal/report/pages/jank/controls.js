// The mouse, the keyboard and the buttons.
import { describeRun } from './causes.js';
import { describe } from './details.js';
import { LEGEND, mostChanged, runEnd, threads, tracks, worst } from './model.js';
import { draw } from './paint.js';
import { add, byId, ms } from './text.js';
import { barAt, flameRows, move, nearest, OVERVIEW, panes, scale, show, timeAt, view, width, zoom, zoomTo } from './view.js';

/** @typedef {import('./model.js').Bar} Bar */

const chart = byId('chart');

/** @param {Bar} [bar] */
function select(bar) {
  const track = tracks.find(({ bars }) => bars.includes(bar));
  if (track) view.thread = track.thread ?? threads[0];
  view.selected = bar;
  describe(bar);
}

/** Selects a bar, and brings it into view. @param {Bar} [bar] */
function goTo(bar) {
  if (!bar) return;
  select(bar);
  if (bar.end < view.start || bar.start > view.end) move(bar.start - view.start - (view.end - view.start) / 3);
  const band = panes()[1].bands.find(({ track }) => track.bars.includes(bar));
  const calls = byId('calls');
  if (band) calls.scrollTop = Math.min(Math.max(calls.scrollTop, band.top + band.laneHeight + 2 - calls.clientHeight), band.top);
}

/** Selects a neighbour of the selection. @param {number} across bars @param {number} down tracks */
function step(across, down) {
  // The calls of a thread come straight after its tasks, and a step past their end leads to the next thread.
  const rows = tracks.flatMap((track) => (track.thread === view.thread ? [track, ...flameRows()] : [track]));
  const { selected } = view;
  const row = rows.findIndex(({ bars }) => bars.includes(selected));
  if (row < 0) {
    goTo(nearest(rows[0]?.bars ?? [], view.start));
  } else if (across) {
    goTo(rows[row].bars[rows[row].bars.indexOf(selected) + across]);
  } else {
    const overlap = (/** @type {Bar} */ bar) => Math.min(bar.end, selected.end) - Math.max(bar.start, selected.start);
    const onward = down > 0 ? rows.slice(row + 1) : rows.slice(0, row).reverse();
    const next = onward.find(({ name, bars }) => name || bars.some((bar) => overlap(bar) > 0));
    goTo(next?.bars.reduce((a, b) => (overlap(b) > overlap(a) ? b : a)));
  }
}

/** @returns {number} the time that zooming keeps in place */
function pivot() {
  const middle = view.selected && (view.selected.start + view.selected.end) / 2;
  return middle >= view.start && middle <= view.end ? middle : (view.start + view.end) / 2;
}

const zoomIn = () => zoom(0.5, pivot());
const zoomOut = () => zoom(2, pivot());
const showAll = () => show(0, runEnd);

/** @param {Bar} [bar] */
function reveal(bar) {
  select(bar);
  if (bar) zoomTo(bar);
}

/** @type {Record<string, () => void>} */
const KEYS = {
  'ArrowLeft': () => step(-1, 0),
  'ArrowRight': () => step(1, 0),
  'ArrowUp': () => step(0, -1),
  'ArrowDown': () => step(0, 1),
  'Enter': () => view.selected && zoomTo(view.selected),
  'Escape': () => select(undefined),
  'Home': showAll,
  'w': zoomIn,
  '+': zoomIn,
  's': zoomOut,
  '-': zoomOut,
  'a': () => move((view.start - view.end) / 5),
  'd': () => move((view.end - view.start) / 5),
};

/** @param {number} index of a pane */
function listenToPointer(index) {
  const DRAG = 4;
  const { canvas } = panes()[index];
  const barUnder = (/** @type {MouseEvent} */ event) => barAt(panes()[index], event.offsetX, event.offsetY);
  const centre = (/** @type {MouseEvent} */ event) => move(event.offsetX / width() * runEnd - (view.start + view.end) / 2);
  let press = { x: 0, time: 0, inOverview: false, dragged: false };
  canvas.onpointerdown = (event) => {
    press = { x: event.offsetX, time: timeAt(event.offsetX), inOverview: index === 0 && event.offsetY < OVERVIEW, dragged: false };
    canvas.setPointerCapture(event.pointerId);
    chart.focus({ preventScroll: true });
  };
  canvas.onmousedown = (event) => event.preventDefault(); // or the scroller takes the focus
  canvas.onpointermove = (event) => {
    if (!canvas.hasPointerCapture(event.pointerId)) {
      const bar = barUnder(event);
      canvas.title = bar ? `${bar.label.name}, ${ms(bar.busy)}` : '';
      return;
    }
    press.dragged ||= Math.abs(event.offsetX - press.x) >= DRAG;
    if (!press.dragged) return;
    if (press.inOverview) centre(event);
    else move(press.time - timeAt(event.offsetX));
    draw();
  };
  canvas.onclick = (event) => {
    if (press.inOverview) centre(event);
    else if (!press.dragged) select(barUnder(event));
    if (event.detail === 2 && view.selected && !press.inOverview) zoomTo(view.selected);
    draw();
  };
  canvas.onwheel = (event) => {
    if (document.activeElement !== chart && !event.ctrlKey) return;
    event.preventDefault();
    move(event.deltaX / scale());
    zoom(Math.exp(event.deltaY / 400), timeAt(event.offsetX));
    draw();
  };
}

chart.onkeydown = (event) => {
  const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
  draw();
};
listenToPointer(0);
listenToPointer(1);

for (const [id, action] of Object.entries({ in: zoomIn, out: zoomOut, all: showAll, worst: () => reveal(worst) })) {
  byId(id).onclick = () => {
    action();
    draw();
  };
}
byId('worst').toggleAttribute('disabled', !worst);
byId('folding').hidden = !threads[0].whole;
byId('fold').onchange = () => {
  const wasCall = flameRows().some(({ bars }) => bars.includes(view.selected));
  view.folded = /** @type {HTMLInputElement} */ (byId('fold')).checked;
  select(wasCall ? undefined : view.selected);
  draw();
};
addEventListener('resize', draw);
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', draw);

for (const [colour, meaning] of Object.entries(LEGEND)) {
  const entry = add(byId('legend'), 'span');
  add(entry, 'i').style.background = `var(--${colour})`;
  entry.append(meaning);
}
describeRun();
reveal(mostChanged ?? worst);
draw();
