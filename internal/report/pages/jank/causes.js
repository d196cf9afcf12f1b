// Lists of causes, with the lines at fault.
import { add, byId, ms } from './text.js';

/**
 * @typedef {import('./text.js').Place} Place
 * @typedef {{kind: string, ms: number, title: string, counts?: string, context?: string, at?: Place, source?: string}} Cause
 */

/**
 * Quotes some lines of a file with those around them, as far as the report has them.
 * @param {Element} parent @param {string} file
 * @param {Record<number, string>} marks what to say beside each line
 * @param {number} around @returns {boolean} whether there was any
 */
export function quote(parent, file, marks, around) {
  const source = data.sources[file] ?? {};
  const marked = Object.keys(marks).map(Number).filter((line) => line in source);
  const lines = Object.keys(source).map(Number).filter((line) => marked.some((mark) => Math.abs(line - mark) <= around));
  if (!lines.length) return false;
  const indent = Math.min(...lines.map((line) => source[line].search(/\S/)).filter((column) => column >= 0));
  const block = add(parent, 'pre', '', 'source');
  lines.forEach((line, i) => {
    if (i > 0 && line > lines[i - 1] + 1) add(add(block, 'span'), 'small', '⋮');
    const row = add(block, 'span', '', line in marks ? 'hot' : '');
    add(row, 'small', String(line));
    add(row, 'code', source[line].slice(indent));
    add(row, 'small', marks[line]);
  });
  return true;
}

/** @param {number} time @returns {string} */
const signed = (time) => (time > 0 ? '+' : '') + ms(time);

/** @param {Element} parent @param {Cause[]} causes @param {(time: number) => string} [format] */
export function listCauses(parent, causes, format = ms) {
  causes.forEach((cause, i) => {
    const row = add(parent, 'div', '', 'cause');
    row.style.setProperty('--kind', `var(--${cause.kind === 'script' ? 'own' : cause.kind})`);
    add(row, 'b', format(cause.ms));
    const body = add(row, 'div', cause.title + (cause.counts ? `: ${cause.counts}` : ''));
    if (cause.context) add(body, 'span', ` ${cause.context}`, 'hint');
    const matters = Math.abs(cause.ms) >= Math.abs(causes[0].ms) / 10;
    if (!cause.at || !matters || quote(body, cause.at.file, { [cause.at.line]: '' }, i === 0 ? 2 : 0)) return;
    if (cause.source) add(add(body, 'pre', '', 'source'), 'code', cause.source);
  });
}

/** Fills in what is said of the whole run: its changes since the baseline, and its causes. */
export function describeRun() {
  const MOST = 5;
  const deltas = data.deltas.filter((_, i) => i < MOST || i === data.deltas.length - 1);
  if (deltas.length) add(byId('deltas'), 'h2', 'Since the baseline');
  for (const { name, beforeMs, afterMs, causes } of deltas) {
    add(byId('deltas'), 'h3', `${name}: ${ms(beforeMs)} → ${ms(afterMs)} of work`);
    listCauses(byId('deltas'), causes, signed);
  }
  const [causes] = data.causes.run;
  if (causes.length) add(byId('causes'), 'h2', 'Causes over the whole run');
  listCauses(byId('causes'), causes);

  const change = deltas[0]?.causes[0];
  if (change) {
    const line = add(byId('verdict'), 'p', 'Main change: ');
    add(line, 'b', change.title);
    add(line, 'span', `, ${signed(change.ms)}${change.counts ? `, ${change.counts}` : ''}`);
  }
}
