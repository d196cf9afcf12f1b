// The everyday part of https://nodejs.org/api/assert.html. Its messages are shorter than Node's.
'use strict';

const { deepEqual } = require('./_equal');

/** @typedef {string | Error | undefined} Message */

class AssertionError extends Error {
  /** @param {{message?: string, actual?: unknown, expected?: unknown, operator?: string}} details */
  constructor({ message, actual, expected, operator }) {
    super(message ?? `${host.inspect(actual, 2)} ${operator} ${host.inspect(expected, 2)}`);
    Object.defineProperty(this, 'name', { value: 'AssertionError', writable: true });
    Object.assign(this, { code: 'ERR_ASSERTION', actual, expected, operator });
  }
}

/**
 * @param {unknown} holds
 * @param {Message} message
 * @param {unknown} [actual]
 * @param {string} [operator]
 * @param {unknown} [expected]
 */
function check(holds, message, actual, operator, expected) {
  if (!holds) throw message instanceof Error ? message : new AssertionError({ message, actual, expected, operator });
}

/** @param {any} error @param {any} expected @returns {boolean} */
function matches(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error));
  if (typeof expected === 'function') {
    if (expected.prototype && error instanceof expected) return true;
    return expected !== Error && !(expected.prototype instanceof Error) && expected(error) === true;
  }
  if (typeof expected !== 'object') return true;
  const keys = [...Object.keys(expected), ...expected instanceof Error ? ['name', 'message'] : []];
  return keys.every((key) =>
    expected[key] instanceof RegExp ? expected[key].test(error[key]) : deepEqual(error[key], expected[key], true));
}

/** @param {unknown} value @param {Message} [message] */
const assert = (value, message) => check(value, message, value, '==', true);

/** @type {Record<string, (a: unknown, b: unknown) => boolean>} */
const comparisons = {
  equal: (a, b) => a == b || Object.is(a, b),
  strictEqual: Object.is,
  deepEqual: (a, b) => deepEqual(a, b, false),
  deepStrictEqual: (a, b) => deepEqual(a, b, true),
};

/** @type {Record<string, (actual: unknown, expected: unknown, message: Message) => void>} */
const compare = {};
for (const [name, holds] of Object.entries(comparisons)) {
  const not = `not${name[0].toUpperCase()}${name.slice(1)}`;
  compare[name] = (actual, expected, message) => check(holds(actual, expected), message, actual, name, expected);
  compare[not] = (actual, expected, message) => check(!holds(actual, expected), message, actual, not, expected);
}

Object.assign(assert, compare, {
  AssertionError,
  ok: assert,
  fail: (message = 'Failed') => check(false, message),
  /** @param {unknown} value */
  ifError(value) {
    check(value === null || value === undefined, value instanceof Error ? value : undefined, value, 'ifError', null);
  },
  /** @param {string} text @param {RegExp} pattern @param {Message} message */
  match: (text, pattern, message) => check(pattern.test(text), message, text, 'match', pattern),
  /** @param {string} text @param {RegExp} pattern @param {Message} message */
  doesNotMatch: (text, pattern, message) => check(!pattern.test(text), message, text, 'doesNotMatch', pattern),
  /** @param {Function} action */
  doesNotThrow(action) {
    action();
  },
  /** @param {Function | Promise<unknown>} action */
  async doesNotReject(action) {
    await (typeof action === 'function' ? action() : action);
  },
  /** @param {Function} action @param {unknown} expected @param {Message} message */
  throws(action, expected, message) {
    try {
      action();
    } catch (error) {
      return check(matches(error, expected), message, error, 'throws', expected);
    }
    return check(false, message ?? 'Missing expected exception.');
  },
  /** @param {Function | Promise<unknown>} action @param {unknown} expected @param {Message} message */
  async rejects(action, expected, message) {
    try {
      await (typeof action === 'function' ? action() : action);
    } catch (error) {
      return check(matches(error, expected), message, error, 'rejects', expected);
    }
    return check(false, message ?? 'Missing expected rejection.');
  },
});
const strict = Object.assign(assert.bind(undefined), assert, {
  equal: compare.strictEqual, notEqual: compare.notStrictEqual,
  deepEqual: compare.deepStrictEqual, notDeepEqual: compare.notDeepStrictEqual,
});

module.exports = Object.assign(assert, { strict });
