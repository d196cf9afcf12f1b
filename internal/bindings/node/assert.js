// The everyday part of https://nodejs.org/api/assert.html. Its messages are shorter than Node's.
'use strict';

const { deepEqual, inspect } = require('util');

class AssertionError extends Error {
  constructor({ message, actual, expected, operator }) {
    super(message ?? `${inspect(actual)} ${operator} ${inspect(expected)}`);
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true });
    Object.assign(this, { code: 'ERR_ASSERTION', actual, expected, operator });
  }
}

/** @param {unknown} holds @param {string | Error | undefined} message @param {unknown} [actual] @param {string} [operator] @param {unknown} [expected] */
function check(holds, message, actual, operator, expected) {
  if (!holds) throw message instanceof Error ? message : new AssertionError({ message, actual, expected, operator });
}

/** @param {any} error @param {any} expected @returns {boolean} */
function matches(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') return expected.prototype && error instanceof expected || !(expected === Error || expected.prototype instanceof Error) && expected(error) === true;
  const keys = typeof expected === 'object' ? [...Object.keys(expected), ...expected instanceof Error ? ['name', 'message'] : []] : [];
  return keys.every((key) => expected[key] instanceof RegExp ? expected[key].test(error[key]) : deepEqual(error[key], expected[key], true));
}

/** @param {unknown} value @param {string | Error} [message] */
const assert = (value, message) => check(value, message, value, '==', true);

/** @type {Record<string, (a: any, b: any) => boolean>} */
const comparisons = {
  equal: (a, b) => a == b || Object.is(a, b), strictEqual: Object.is,
  deepEqual: (a, b) => deepEqual(a, b, false), deepStrictEqual: (a, b) => deepEqual(a, b, true),
};
for (const [name, holds] of Object.entries(comparisons)) {
  const opposite = `not${name[0].toUpperCase()}${name.slice(1)}`;
  assert[name] = (actual, expected, message) => check(holds(actual, expected), message, actual, name, expected);
  assert[opposite] = (actual, expected, message) => check(!holds(actual, expected), message, actual, opposite, expected);
}

module.exports = Object.assign(assert, {
  AssertionError, ok: assert,
  fail: (message = 'Failed') => check(false, message),
  ifError: (value) => check(value === null || value === undefined, value instanceof Error ? value : undefined, value, 'ifError', null),
  match: (text, pattern, message) => check(pattern.test(text), message, text, 'match', pattern),
  doesNotMatch: (text, pattern, message) => check(!pattern.test(text), message, text, 'doesNotMatch', pattern),
  doesNotThrow(action) { action(); },
  async doesNotReject(action) { await (typeof action === 'function' ? action() : action); },
  throws(action, expected, message) {
    try { action(); } catch (error) { return check(matches(error, expected), message, error, 'throws', expected); }
    return check(false, message ?? 'Missing expected exception.');
  },
  async rejects(action, expected, message) {
    try { await (typeof action === 'function' ? action() : action); } catch (error) { return check(matches(error, expected), message, error, 'rejects', expected); }
    return check(false, message ?? 'Missing expected rejection.');
  },
});
assert.strict = Object.assign((...args) => assert(...args), assert, {
  equal: assert.strictEqual, notEqual: assert.notStrictEqual, deepEqual: assert.deepStrictEqual, notDeepEqual: assert.notDeepStrictEqual,
});
