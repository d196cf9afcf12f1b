// The messages of failed comparisons: https://nodejs.org/api/assert.html#strict-assertion-mode
'use strict';

/** @typedef {[mark: ' ' | '+' | '-', line: string]} Edit */

/** @param {unknown} value */
const show = (value) => host.inspectWith(value, {
  compact: false, customInspect: false, depth: 1000, maxArrayLength: Infinity, sorted: true, getters: true,
});

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null;

/**
 * The shortest edit, by Myers's "An O(ND) difference algorithm and its variations".
 * @param {string[]} actual
 * @param {string[]} expected
 * @param {(a: string, b: string) => boolean} same
 * @returns {Edit[]}
 */
function shortestEdit(actual, expected, same) {
  /** @typedef {{x: number, edit?: Edit, before?: Path}} Path */
  /** @type {Record<number, Path>} the furthest path on each diagonal */
  const furthest = { 1: { x: 0 } };
  for (let d = 0; ; d++) {
    for (let k = -d; k <= d; k += 2) {
      const down = k === -d || (k !== d && furthest[k - 1].x < furthest[k + 1].x);
      const before = furthest[down ? k + 1 : k - 1];
      const x = before.x + Number(!down);
      /** @type {Path} */
      let path = d ? { x, before, edit: down ? ['-', expected[x - k - 1]] : ['+', actual[x - 1]] } : before;
      while (path.x < actual.length && path.x - k < expected.length && same(actual[path.x], expected[path.x - k])) {
        const [a, b] = [actual[path.x], expected[path.x - k]];
        path = { x: path.x + 1, before: path, edit: [' ', a.length > b.length ? a : b] };
      }
      furthest[k] = path;
      if (path.x < actual.length || path.x - k < expected.length) continue;
      const edits = [];
      for (; path.edit && path.before; path = path.before) edits.push(path.edit);
      return edits.reverse();
    }
  }
}

/** Shortens each long run of equal lines. @param {Edit[]} edits @returns {{lines: string[], skipped: boolean}} */
function abridge(edits) {
  const context = 5;
  const lines = [];
  let skipped = false;
  /** @type {string[]} */
  let run = [];
  for (const [mark, line] of edits) {
    if (mark === ' ') {
      run.push(`  ${line}`);
      continue;
    }
    if (run.length > context + 2) {
      run = [...run.slice(0, context), '...', ...run.slice(-1)];
      skipped = true;
    }
    lines.push(...run.splice(0), `${mark} ${line}`);
  }
  return { lines: [...lines, ...run.slice(0, context)], skipped };
}

/** @param {unknown} actual @param {unknown} expected @param {string} operator @param {string} [custom] a heading */
function unequal(actual, expected, operator, custom) {
  const [a, b] = [show(actual), show(expected)];
  const [aLines, bLines] = [a.split('\n'), b.split('\n')];
  const byReference = operator === 'strictEqual' && Object(actual) === actual && typeof actual === typeof expected &&
    expected !== null;
  /** @type {Record<string, string>} */
  const headings = {
    strictEqual: byReference
      ? 'Expected "actual" to be reference-equal to "expected":'
      : 'Expected values to be strictly equal:',
    deepStrictEqual: 'Expected values to be strictly deep-equal:',
    partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
  };
  const heading = custom || headings[operator];
  const legend = '+ actual - expected';

  if (aLines.length === 1 && bLines.length === 1 && !(isObject(actual) && isObject(expected))) {
    const texts = [actual, expected].filter((value) => typeof value === 'string').length;
    const isShort = a.length + b.length - 2 * texts <= 12 && !(actual === 0 && expected === 0);
    if (isShort) return `${heading}\n\n${a} !== ${b}\n`;
    const at = texts === 2 && a.length + b.length <= 80 ? a.split('').findIndex((c, i) => c !== b[i]) : -1;
    return `${heading}\n${legend}\n\n+ ${a}\n- ${b}\n${at >= 3 ? `${' '.repeat(at + 2)}^\n` : ''}`;
  }
  if (a === b) {
    const shown = aLines.length > 50 ? `... Skipped lines\n${aLines.slice(0, 50).join('\n')}\n...}` : `\n${a}`;
    return `${custom || 'Values have same structure but are not reference-equal:'}\n${shown}\n`;
  }
  /** @param {string} x @param {string} y */
  const same = (x, y) => x === y || (isObject(actual) && (`${x},` === y || x === `${y},`));
  const { lines, skipped } = abridge(shortestEdit(aLines, bLines, same));
  return `${heading}\n${legend}${skipped ? '\n... Skipped lines' : ''}\n\n${lines.join('\n')}\n`;
}

/** @param {unknown} actual @param {string} operator */
function equal(actual, operator) {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    heading = Object(actual) === actual
      ? 'Expected "actual" not to be reference-equal to "expected":'
      : 'Expected "actual" to be strictly unequal to:';
  }
  let lines = show(actual).split('\n');
  if (lines.length > 50) lines = [...lines.slice(0, 46), '...'];
  if (lines.length > 1) return `${heading}\n\n${lines.join('\n')}\n`;
  return heading + (lines[0].length > 5 ? '\n\n' : ' ') + lines[0];
}

/** @param {unknown} actual @param {unknown} expected @param {string} operator @param {string} [custom] */
function describeFailure(actual, expected, operator, custom) {
  if (['strictEqual', 'deepStrictEqual', 'partialDeepStrictEqual'].includes(operator)) {
    return unequal(actual, expected, operator, custom);
  }
  if (custom !== undefined) return custom;
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') return equal(actual, operator);
  const [a, b] = [show(actual), show(expected)].map((text) => text.length > 512 ? `${text.slice(0, 509)}...` : text);
  if (operator === 'deepEqual') {
    return `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`;
  }
  if (operator !== 'notDeepEqual') return `${a} ${operator} ${b}`;
  if (a === b) return `Expected "actual" not to be loosely deep-equal to:\n\n${a}`;
  return `Expected values not to be loosely deep-equal:\n\n${a}\n\nshould not loosely deep-equal\n\n${b}`;
}

module.exports = { describeFailure };
