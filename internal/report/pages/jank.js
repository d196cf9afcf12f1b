/**
 * @typedef {{function?: string, file: string, line: number}} Place
 * @typedef {[name: string, value: string]} Fact
 * @typedef {{start: number, end: number, label: string, colour: string, facts: () => Fact[]}} Slice
 * @typedef {{name: string, slices: Slice[]}} Track
 */

const { report } = data;
const GUTTER = 96, ROW = 30, AXIS = 24;
const COLOURS = { good: '#a5d6a7', bad: '#ef9a9a', frame: '#ffcc80', rendering: '#ce93d8', 'user interaction': '#90caf9', task: '#ffe082' };

/** @param {number} value @returns {string} */
const ms = (value) => `${Number(value.toFixed(value < 10 ? 2 : 1))} ms`;

/** @param {Place} p @returns {string} */
const place = (p) => p.function ? `${p.function} (${p.file}:${p.line})` : `${p.file}:${p.line}`;

/** @param {(Place & {selfMs: number, callers: Place[]})[]} spots @returns {Fact[]} */
const hotspots = (spots) => spots.map((h) => [ms(h.selfMs), `in ${[h, ...h.callers.slice(0, 2)].map(place).join(', from ')}`]);

/**
 * @param {{startMs: number, durationMs: number}} span
 * @param {string} label @param {string} colour @param {() => Fact[]} facts
 * @returns {Slice}
 */
const slice = ({ startMs, durationMs }, label, colour, facts) => ({ start: startMs, end: startMs + durationMs, label, colour, facts });

/** @param {string} text @param {{document?: {frame: string}}} work @returns {string} */
const within = (text, { document }) => document ? `${text} in ${document.frame}` : text;

/** An agent whose tasks have a document is a cross-origin iframe. @param {number} agent @returns {string} */
function agentName(agent) {
  const LONGEST = 12;
  if (!agent) return 'Tasks';
  const frame = data.tasks.find((t) => t.agent === agent)?.document?.frame;
  if (!frame) return `Worker ${agent}`;
  return frame.length > LONGEST ? `…${frame.slice(1 - LONGEST)}` : frame;
}

/** @returns {Slice[]} */
function largestPaints() {
  const paint = report.largestPaint;
  if (!paint) return [];
  return [slice({ startMs: report.lcpMs, durationMs: 1000 / report.hz }, `LCP: ${paint.element}`, COLOURS.rendering, () => [
    ['Size', `${paint.size} px²`], ['Content', paint.image ? `${paint.image}, loaded at ${ms(paint.loadedMs)}` : 'text'],
  ])];
}

/** @type {Track[]} */
const tracks = [
  { name: 'Input', slices: report.interactions.map((i) => slice(i, within(`${i.name} on ${i.target}`, i), i.durationMs > 200 ? COLOURS.bad : COLOURS.good, () => [
    ['Input delay', ms(i.inputDelayMs)], ['Processing', ms(i.processingMs)], ['Presentation', ms(i.presentationMs)], ...hotspots(i.hotspots),
  ])) },
  { name: 'Frames', slices: data.frames.map((f) => slice({ startMs: f.atMs, durationMs: 1000 / report.hz },
    f.dropped ? 'dropped' : 'presented', f.dropped ? COLOURS.bad : COLOURS.good, () => [])) },
  { name: 'Long frames', slices: report.longFrames.map((f) => slice(f, 'long frame', COLOURS.frame, () => [
    ['Blocking', ms(f.blockingMs)], ['Style, layout and paint', ms(f.renderingMs)],
    ...f.scripts.slice(0, 20).map((s) => [ms(s.durationMs), `${within(s.invoker, s)} ${s.at ? place(s.at) : ''}`]), ...hotspots(f.hotspots),
  ])) },
  { name: 'LCP, shifts', slices: [...largestPaints(), ...report.layoutShifts.map((s) => slice({ startMs: s.atMs, durationMs: 1000 / report.hz },
    'layout shift', s.counted ? COLOURS.bad : COLOURS.frame, () => [
      ['Score', `${s.score}${s.counted ? '' : ', not in the worst burst'}`], ['Likely cause', s.cause ?? 'not known'],
      ...s.sources.map((source) => ['Moved', `${source.element} by ${source.by.map(Math.round).join(', ')} px`]),
    ]))] },
  ...[...new Set([0, ...data.tasks.map((t) => t.agent)])].sort((a, b) => a - b).map((agent) => ({
    name: agentName(agent),
    slices: data.tasks.filter((t) => t.agent === agent).map((t) => slice(t, within(t.name, t),
      t.durationMs > 50 && !agent ? COLOURS.bad : COLOURS[t.source] ?? COLOURS.task, () => [
        ['Source', t.source], ['Waited in its queue', ms(t.waitedMs)], ['Queued by', t.queuedBy ? place(t.queuedBy) : 'the browser'],
        ['Microtasks', String(t.microtasks)], ['Forced layouts', String(t.forcedLayouts)],
      ])),
  })),
];

const canvas = document.querySelector('canvas'), context = canvas.getContext('2d');
const whole = { start: report.startMs, end: report.startMs + report.durationMs + 1000 / report.hz };
let view = whole;
/** @type {Slice | undefined} */
let selected;

const scale = () => (canvas.clientWidth - GUTTER) / (view.end - view.start);
/** @param {number} time @returns {number} */
const toX = (time) => GUTTER + (time - view.start) * scale();
/** @param {number} x @returns {number} */
const toTime = (x) => view.start + (x - GUTTER) / scale();

function draw() {
  const height = AXIS + tracks.length * ROW;
  canvas.style.height = `${height}px`;
  const width = canvas.clientWidth;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = '12px system-ui, sans-serif';
  context.textBaseline = 'middle';

  const magnitude = 10 ** Math.floor(Math.log10(90 / scale()));
  const step = magnitude * [1, 2, 5, 10].find((n) => n * magnitude * scale() >= 90);
  for (let time = Math.ceil(view.start / step) * step; time < view.end; time += step) {
    fill('#e8ebf0', toX(time), 0, 1, height);
    text('#667085', ms(time), toX(time) + 4, AXIS / 2);
  }
  tracks.forEach((track, row) => {
    const y = AXIS + row * ROW;
    for (const s of track.slices.filter((s) => s.end >= view.start && s.start <= view.end)) {
      const x = Math.max(toX(s.start), GUTTER), w = Math.max(Math.min(toX(s.end), width) - x - 1, 1);
      fill(s.colour, x, y + 3, w, ROW - 6);
      if (w > 30 && context.measureText(s.label).width < w - 8) text('#1f2430', s.label, x + 4, y + ROW / 2);
      if (s === selected) context.strokeRect(x, y + 3, w, ROW - 6);
    }
    text('#667085', track.name, 8, y + ROW / 2);
  });
  document.getElementById('range').textContent = `Showing ${ms(view.end - view.start)}.` +
    (data.omitted ? ` ${data.omitted} short tasks are left out.` : '');
}

/** @param {string} colour @param {[x: number, y: number, width: number, height: number]} rectangle */
function fill(colour, ...rectangle) {
  context.fillStyle = colour;
  context.fillRect(...rectangle);
}

/** @param {string} colour @param {string} label @param {number} x @param {number} y */
function text(colour, label, x, y) {
  context.fillStyle = colour;
  context.fillText(label, x, y);
}

/** @param {number} start @param {number} end */
function show(start, end) {
  const length = Math.min(Math.max(end - start, 0.05), whole.end);
  start = Math.min(Math.max(start, 0), whole.end - length);
  view = { start, end: start + length };
  draw();
}

/** @param {number} factor @param {number} [around] */
const zoom = (factor, around = (view.start + view.end) / 2) => show(around - (around - view.start) * factor, around + (view.end - around) * factor);
/** @param {number} by */
const move = (by) => show(view.start + by, view.end + by);

/** @param {Element} parent @param {string} tag @param {string} [content] @returns {HTMLElement} */
const add = (parent, tag, content = '') => parent.appendChild(Object.assign(document.createElement(tag), { textContent: content }));

/** @param {Slice | undefined} s */
function select(s) {
  const details = document.getElementById('details');
  details.replaceChildren();
  add(details, 'b', s?.label ?? 'Nothing is selected.');
  const table = add(details, 'table');
  for (const [name, value] of s ? [['Start', ms(s.start)], ['Duration', ms(s.end - s.start)], ...s.facts()] : []) {
    const row = add(table, 'tr');
    add(row, 'th', name);
    add(row, 'td', value);
  }
  selected = s;
  draw();
}

let dragged = 0;
canvas.onpointerdown = (e) => { dragged = 0; canvas.setPointerCapture(e.pointerId); };
canvas.onpointermove = (e) => { if (e.buttons) { dragged += Math.abs(e.movementX); move(-e.movementX / scale()); } };
canvas.onclick = (e) => {
  const slices = tracks[Math.floor((e.offsetY - AXIS) / ROW)]?.slices ?? [];
  /** @param {number} slack */
  const within = (slack) => slices.find((s) => toX(s.start) - slack <= e.offsetX && e.offsetX <= toX(s.end) + slack);
  if (dragged < 4) select(within(0) ?? within(3));
};
canvas.onwheel = (e) => { e.preventDefault(); zoom(Math.exp(e.deltaY / 400), toTime(e.offsetX)); };
canvas.onkeydown = (e) => {
  const tenth = (view.end - view.start) / 10;
  const action = { ArrowLeft: () => move(-tenth), ArrowRight: () => move(tenth), ArrowUp: () => zoom(0.8), ArrowDown: () => zoom(1.25) }[e.key];
  if (action) { e.preventDefault(); action(); }
};

const worst = [...tracks[0].slices, ...tracks[2].slices].sort((a, b) => (b.end - b.start) - (a.end - a.start))[0];
document.getElementById('in').onclick = () => zoom(0.5);
document.getElementById('out').onclick = () => zoom(2);
document.getElementById('all').onclick = () => show(whole.start, whole.end);
document.getElementById('worst').toggleAttribute('disabled', !worst);
document.getElementById('worst').onclick = () => { show(worst.start - 20, worst.end + 20); select(worst); };
addEventListener('resize', draw);

for (const [kind, notes] of [
  ['The page failed', report.errors],
  ['These figures cover too little', report.unmeasured ? [{ message: report.unmeasured }] : []],
  ['Gap', report.gaps],
  ['LCP and CLS may be off', report.paintGaps?.slice(0, 3) ?? []],
  ['Note', report.notes ?? []],
]) {
  for (const note of notes) {
    add(document.getElementById('problems'), 'p', `${within(kind, note)}: ${note.message}${note.at ? ` at ${place(note.at)}` : ''}`).className = 'problem';
  }
}
const worstShift = report.layoutShifts.filter((s) => s.counted).sort((a, b) => b.score - a.score)[0];
for (const [label, value, culprit] of [
  ['INP', report.inpMs === null ? 'no input' : ms(report.inpMs)], ['Frames presented', report.frames.presented],
  ['Frames dropped', report.frames.dropped], ['Long tasks', report.longTasks.length], ['Blocking time', ms(report.totalBlockingMs)],
  ['LCP', report.lcpMs === null ? 'no content' : ms(report.lcpMs), report.largestPaint?.element],
  ['CLS', report.cls, worstShift?.sources[0]?.element],
]) {
  const figure = add(document.getElementById('figures'), 'div', label);
  add(figure, 'b', String(value));
  if (culprit) add(figure, 'span', culprit).className = 'hint';
}
select(worst);
