// The run as tracks of bars, from the data that jankpage.go writes. Times are milliseconds.

/**
 * @typedef {import('./text.js').Place} Place
 *
 * @typedef {object} Label What bars of one sort have in common, as in labels.go.
 * @property {string} kind
 * @property {string} name
 * @property {Place} [at]
 * @property {string} [frame]
 * @property {string} [source]
 * @property {string} [library]
 * @property {string} [rule]
 * @property {Place} [ruleAt]
 * @property {string} [change]
 * @property {Place} [changedAt]
 * @property {Record<number, number>} [lines] The times of a function's worst lines, over the whole run.
 *
 * @typedef {object} Bar
 * @property {number} start
 * @property {number} end
 * @property {number} busy The time within it that was work.
 * @property {Label} label
 * @property {number} count More than 1 if it stands for several.
 * @property {number} value What its kind counts.
 * @property {any} [entry] What the report says of it.
 * @property {boolean} [isLong] Whether it is a long task, which only the main thread has.
 * @property {number} [lane]
 * @property {number} [until] Where the next bar of its lane covers it.
 *
 * @typedef {{name?: string, bars: Bar[], lanes: number, thread?: Thread}} Track Its bars are in order of their starts.
 * @typedef {{name: string, tasks: Track, folded: Track[], whole?: Track[]}} Thread
 */

const LONG_TASK = 50;
const SLOW_INTERACTION = 200;
const MOST_LANES = 6;

/** The colours of the style sheet, with what they mean. */
export const LEGEND = {
  own: 'your code',
  library: 'library',
  style: 'style',
  layout: 'layout',
  callback: 'callback',
  task: 'task',
  fine: 'in time',
  long: 'long frame',
  late: 'slow input, long task, dropped frame, shift',
  timing: 'user timing, LCP',
};

/** @param {Bar} bar @returns {string} a key of LEGEND */
export function colourOf({ label, busy, entry, isLong }) {
  switch (label.kind) {
    case 'task': return isLong ? 'late' : 'task';
    case 'interaction': return busy > SLOW_INTERACTION ? 'late' : 'fine';
    case 'shift': return entry.counted ? 'late' : 'task';
    case 'microtasks': return 'callback';
    case 'presented': case 'composited': return 'fine';
    case 'dropped': return 'late';
    case 'paint': return 'timing';
    default: return label.kind;
  }
}

/** @param {number[]} numbers as `pack` in bars.go writes them @returns {Track} */
function unpack(numbers) {
  const bars = [];
  let end = 0;
  for (let i = 0; i < numbers.length; i += 5) {
    const start = end + numbers[i];
    end = start + numbers[i + 1];
    const count = numbers[i + 3];
    bars.push({
      start: start / 1000,
      end: end / 1000,
      busy: (count > 1 ? numbers[i + 4] : end - start) / 1000,
      label: data.labels[numbers[i + 2]],
      count,
      value: count > 1 ? 0 : numbers[i + 4],
    });
  }
  return { bars, lanes: 1 };
}

/** @param {string} kind @param {string} name @param {number} start @param {number} busy @param {any} entry @returns {Bar} */
const barOf = (kind, name, start, busy, entry) =>
  ({ start, end: start + busy, busy, label: { kind, name, frame: entry.document?.frame }, count: 1, value: 0, entry });

/** @param {Bar} a @param {Bar} b @returns {number} */
const byStart = (a, b) => a.start - b.start || b.end - a.end;

/**
 * Puts bars that overlap in lanes. With no lane free, a bar covers the end of the one that began first, so that each
 * keeps a part that can be pointed at.
 * @param {string} name @param {Bar[]} bars @returns {Track}
 */
function stacked(name, bars) {
  /** @type {Bar[]} */
  const lasts = [];
  for (const bar of bars.sort(byStart)) {
    bar.lane = lasts.findIndex((last) => last.end <= bar.start && last.start < bar.start);
    if (bar.lane < 0 && lasts.length < MOST_LANES) {
      bar.lane = lasts.length;
    } else if (bar.lane < 0) {
      const oldest = lasts.toSorted(byStart)[0];
      oldest.until = bar.start;
      bar.lane = oldest.lane;
    }
    lasts[bar.lane] = bar;
  }
  return { name, bars, lanes: lasts.length };
}

/** Dropped frames have a lane of their own, where nothing can paint over them. @returns {Track} */
function frameTrack() {
  const [presented, dropped, composited] = data.frames.map((numbers) => unpack(numbers).bars);
  for (const bar of dropped) bar.lane = 1;
  const lanes = dropped.length ? 2 : 1;
  for (const bar of composited) bar.lane = lanes;
  const bars = [...presented, ...dropped, ...composited].sort(byStart);
  return { name: 'Frames', bars, lanes: composited.length ? lanes + 1 : lanes };
}

/** @type {Thread[]} */
export const threads = data.threads.map(({ name, tasks, folded, whole }) =>
  ({ name, tasks: unpack(tasks), folded: folded.map(unpack), whole: whole?.map(unpack) }));
for (const task of threads[0].tasks.bars) task.isLong = task.count === 1 && task.busy > LONG_TASK;

const interactions = data.interactions.map((i, n) =>
  barOf('interaction', `${i.name} on ${i.target}`, i.startMs, i.durationMs, { ...i, causes: data.causes.interactions[n] }));
const longFrames = data.longFrames.map((f, n) =>
  barOf('long', 'long frame', f.startMs, f.durationMs, { ...f, causes: data.causes.longFrames[n] }));
const paints = data.shifts.map((shift) => barOf('shift', 'layout shift', shift.atMs, 0, shift));
if (data.largestPaint) paints.push(barOf('paint', `LCP: ${data.largestPaint.element}`, data.lcpMs, 0, data.largestPaint));
const timings = (data.timings ?? []).map((t) => barOf('timing', t.name, t.start, t.end - t.start, t));

/** @type {Track[]} */
export const tracks = [
  stacked('Input', interactions),
  frameTrack(),
  stacked('Long frames', longFrames),
  stacked('LCP and layout shifts', paints),
  stacked('User timings', timings),
  ...threads.map((thread) => Object.assign(thread.tasks, { name: thread.name, thread })),
].filter((track) => track.bars.length);

/** The end of all that happened, but for user timings, which a script may put anywhere. */
export const runEnd = tracks
  .filter((track) => track.bars !== timings)
  .reduce((end, track) => Math.max(end, track.bars.at(-1).end), Math.max(data.end, 1));

/** @param {Bar[]} bars @returns {Bar | undefined} */
const longest = (bars) => bars.filter((bar) => bar.count === 1 && bar.end >= data.start).sort((a, b) => b.busy - a.busy)[0];

/** The slowest interaction if it is slow, or else the longest frame, or else whatever is longest. */
export const worst = longest(interactions.filter((bar) => bar.busy > LONG_TASK)) ?? longest(longFrames) ??
  longest(interactions) ?? longest(threads[0].tasks.bars);

/** The interaction that has changed most since the baseline. The last of the changes is that of the whole run. */
export const mostChanged = data.deltas.length > 1 ? interactions.find((bar) => bar.start === data.deltas[0].atMs) : undefined;
