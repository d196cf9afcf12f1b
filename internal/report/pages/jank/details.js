// Says what the selected bar is, and what ran in it.
import { listCauses, quote } from './causes.js';
import { add, byId, many, ms, number, place } from './text.js';
import { flameRows, view } from './view.js';

/**
 * @typedef {import('./model.js').Bar} Bar
 * @typedef {import('./model.js').Label} Label
 * @typedef {import('./model.js').Track} Track
 * @typedef {Record<string, string | undefined>} Facts Those that are empty are left out.
 */

/** @param {Track} row @param {Bar} span @returns {Bar[]} */
const within = (row, span) => row?.bars.filter((bar) => bar.start >= span.start && bar.end <= span.end && bar.start < span.end) ?? [];

/** @param {Bar[]} bars @param {(bar: Bar) => number} of @returns {number} */
const sum = (bars, of) => bars.reduce((total, bar) => total + of(bar), 0);

/** @param {Label} label @returns {string} */
const changeOf = ({ change, changedAt }) => change && change + (changedAt ? `, by ${place(changedAt)}` : '');

/** @param {Bar} task @returns {Facts} */
function taskFacts(task) {
  const bars = view.thread.folded.flatMap((row) => within(row, task));
  const forced = bars.filter(({ label }) => label.kind === 'layout' && label.at);
  const microtasks = bars.filter(({ label }) => label.kind === 'microtasks');
  const callbacks = new Set(bars.filter(({ label }) => label.kind === 'callback').map(({ label }) => label));
  const names = [...callbacks].slice(0, 5).map(({ name, at }) => (at ? `${name}: ${place(at)}` : name));
  // A merged bar has the label of only one of its parts.
  const count = (/** @type {number} */ n) => n && (bars.some((bar) => bar.count > 1) ? 'some' : number(n));
  return {
    'Source': task.label.source,
    'Waited in its queue': ms(task.value / 1000),
    'Queued by': place(task.label.at) || 'the browser',
    'Microtasks': count(sum(microtasks, (bar) => bar.value)) || '',
    'Forced layouts': count(forced.length) || '',
    'Ran': names.join('; ') + (callbacks.size > names.length ? `; and ${callbacks.size - names.length} more` : ''),
  };
}

/** @param {Bar} bar @returns {Facts} */
function factsOf(bar) {
  const { label, entry, value } = bar;
  if (bar.count > 1) return { 'Busy for': ms(bar.busy) };
  switch (label.kind) {
    case 'task': return taskFacts(bar);
    case 'microtasks': return { Microtasks: number(value) };
    case 'interaction':
      return { 'Input delay': ms(entry.inputDelayMs), 'Processing': ms(entry.processingMs), 'Presentation': ms(entry.presentationMs) };
    case 'long': return { 'Blocking': ms(entry.blockingMs), 'Style, layout and paint': ms(entry.renderingMs) };
    case 'paint': return { Size: `${number(entry.size)} px²`, Content: entry.image ? `${entry.image}, loaded at ${ms(entry.loadedMs ?? 0)}` : 'text' };
    case 'shift':
      return {
        'Score': `${entry.score}${entry.counted ? '' : ', not in the worst burst'}`,
        'Likely cause': entry.cause,
        'Moved': entry.sources?.map(({ element, by }) => `${element} by ${by.map(Math.round).join(', ')} px`).join('; '),
      };
    case 'style':
      return {
        'Elements': number(value),
        'Forced by': place(label.at),
        'After': changeOf(label),
        'Costliest rule': label.rule && `${label.rule} (${place(label.ruleAt) || 'the browser’s'})`,
      };
    case 'layout': return { 'Boxes': number(value), 'Forced by': place(label.at), 'After': changeOf(label) };
    default: return { 'Library': label.library, 'Defined at': place(label.at) };
  }
}

/**
 * Adds up the time that each function, library, restyle and layout took itself within a bar.
 * @param {Bar} span @param {Track[]} rows those below it @returns {import('./causes.js').Cause[]}
 */
function selfTimes(span, rows) {
  /** @type {Map<Label, number>} */
  const times = new Map();
  const count = (/** @type {Label} */ label, /** @type {number} */ time) => times.set(label, (times.get(label) ?? 0) + time);
  let above = [];
  for (const row of rows) {
    const bars = within(row, span);
    let parent = 0;
    for (const bar of bars) {
      count(bar.label, bar.busy);
      while (above[parent]?.end <= bar.start) parent++;
      if (above[parent]) count(above[parent].label, -bar.busy);
    }
    above = bars;
  }
  /** @type {Map<string, import('./causes.js').Cause>} */
  const causes = new Map();
  for (const [label, time] of times) {
    const cause = causeOf(label);
    if (!cause) continue;
    if (!causes.has(cause.title)) causes.set(cause.title, cause);
    causes.get(cause.title).ms += time;
  }
  if (span.label.kind === 'task') {
    const title = 'the browser’s other work, such as parsing, dispatch and paint';
    causes.set(title, { kind: 'task', title, ms: span.busy - sum(within(rows[0], span), (bar) => bar.busy) });
  }
  const isLibrary = (/** @type {{kind: string}} */ cause) => Number(cause.kind === 'library');
  const worstFirst = [...causes.values()].filter((cause) => cause.ms >= span.busy / 100).sort((a, b) => b.ms - a.ms);
  return worstFirst.slice(0, 8).sort((a, b) => isLibrary(a) - isLibrary(b));
}

/** @param {Label} label @returns {import('./causes.js').Cause | undefined} */
function causeOf(label) {
  const { kind, name, at, lines } = label;
  switch (kind) {
    case 'own': {
      const [line] = Object.keys(lines ?? {}).map(Number).sort((a, b) => lines[b] - lines[a]);
      return { kind, ms: 0, title: place(at), at: { ...at, line: line ?? at.line } };
    }
    case 'library': return { kind, ms: 0, title: at ? place(at) : `the library ${name}` };
    case 'style':
    case 'layout': {
      const context = label.change && `after ${changeOf(label)}`;
      return { kind, ms: 0, title: at ? `${kind} forced by ${place(at)}` : kind, context, at: label.ruleAt ?? at };
    }
    default: return undefined;
  }
}

/** @param {Element} parent @param {Label} label */
function quoteLabel(parent, { kind, at, lines, ruleAt, changedAt }) {
  if (lines) {
    const marks = Object.entries(lines).map(([line, time]) => [line, `${ms(time)} in the run`]);
    quote(parent, at.file, Object.fromEntries(marks), 2);
  } else if (kind !== 'task' && kind !== 'library') {
    for (const where of [at, ruleAt, changedAt].filter(Boolean)) quote(parent, where.file, { [where.line]: where.file }, 1);
  }
}

/** @param {Bar} [bar] */
export function describe(bar) {
  const details = byId('details');
  details.replaceChildren();
  if (!bar) {
    add(details, 'h2', 'Nothing is selected');
    return;
  }
  const { kind, name, frame } = bar.label;
  const title = bar.count > 1 ? `${many(bar.count, 'short bar')}, such as ${name}` : name;
  add(details, 'h2', frame ? `${title} in ${frame}` : title);
  const list = add(details, 'dl');
  const start = `${number(bar.start, 3)} ms`;
  for (const [term, fact] of Object.entries({ Start: start, Duration: bar.end > bar.start && ms(bar.end - bar.start), ...factsOf(bar) })) {
    if (!fact) continue;
    const pair = add(list, 'div');
    add(pair, 'dt', term);
    add(pair, 'dd', fact);
  }
  quoteLabel(details, bar.label);

  const depth = flameRows().findIndex((row) => row.bars.includes(bar));
  const hasCalls = depth >= 0 || kind === 'task' || kind === 'timing';
  const causes = bar.entry?.causes ?? (hasCalls && bar.count === 1 ? selfTimes(bar, flameRows().slice(depth + 1)) : []);
  if (causes.length) add(details, 'h3', bar.entry?.causes ? 'Causes' : 'What ran in it');
  listCauses(details, causes);
}
