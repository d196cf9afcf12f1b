// https://nodejs.org/api/assert.html
'use strict';

const { checkObject, checkType, coded, describe, invalidType, invalidValue } = require('./_errors');

/** @typedef {string | Error | undefined} Message */
/** @typedef {{message?: unknown, actual?: unknown, expected?: unknown, operator?: string}} Details */

/** @param {unknown} value */
const show = (value) => host.inspect(value, 2);

/** @param {unknown} a @param {unknown} b @param {import('./_equal').Mode} mode */
const deepEqual = (a, b, mode) => require('./_equal').deepEqual(a, b, mode);

class AssertionError extends Error {
  /** @param {Details} details */
  constructor(details) {
    checkObject(details, 'options');
    const { message, actual, expected, operator } = details;
    const custom = message === undefined || message === null ? undefined : String(message);
    const plain = host.old && custom !== undefined;
    super(plain ? custom : require('./_differences').describeFailure(actual, expected, String(operator), custom));
    const name = host.old ? 'AssertionError [ERR_ASSERTION]' : 'AssertionError';
    Object.defineProperty(this, 'name', { value: name, writable: true, configurable: true });
    this.stack = this.stack?.replace(/^\w+/, 'AssertionError [ERR_ASSERTION]');
    Object.assign(this, { generatedMessage: !message, code: 'ERR_ASSERTION', actual, expected, operator });
    if (!host.old) Object.assign(this, { diff: 'simple' });
  }

  toString() {
    return `AssertionError [ERR_ASSERTION]: ${this.message}`;
  }
}

/** @param {Message} message @param {Details} details @param {string} [generated] @returns {never} */
function raise(message, details, generated) {
  if (message instanceof Error) throw message;
  const error = new AssertionError({ ...details, message: message ?? generated });
  throw Object.assign(error, { generatedMessage: !message });
}

/** @returns {string | undefined} the call that a script is making, as far as its line goes */
function textOfCall() {
  const site = host.utilities().callSite();
  if (!site) return;
  const { line, column } = site;
  let start = column;
  while (start > 0 && /[\w$.]/.test(line[start - 1])) start--;
  const rest = line.slice(start);
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(/(["'`])(?:\\.|(?!\1)[^\\])*\1|[()]/g)) {
    if (token === '(') depth++;
    if (token === ')' && --depth === 0) return rest.slice(0, index + 1);
  }
  return rest;
}

/** @param {any[]} args the value and a message */
function ok(...args) {
  if (args[0]) return;
  const source = args[1] === undefined && textOfCall();
  const generated = source ? `The expression evaluated to a falsy value:\n\n  ${source}\n` : undefined;
  const details = { actual: args[0], expected: true, operator: '==' };
  raise(args[1], details, args.length ? generated : 'No value argument passed to `assert.ok()`');
}

/**
 * @param {string} operator
 * @param {(actual: unknown, expected: unknown) => boolean} holds
 * @returns {(...args: any[]) => void}
 */
const comparison = (operator, holds) => (...args) => {
  if (args.length < 2 && !host.old) {
    throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "actual" and "expected" arguments must be specified');
  }
  const [actual, expected, message] = args;
  if (!holds(actual, expected)) raise(message, { actual, expected, operator });
};

/**
 * @param {string} operator
 * @param {boolean} wanted
 * @returns {(text: string, pattern: RegExp, message: Message) => void}
 */
const matching = (operator, wanted) => (text, pattern, message) => {
  if (!(pattern instanceof RegExp)) throw invalidType('regexp', 'an instance of RegExp', pattern);
  const details = { actual: text, expected: pattern, operator };
  if (typeof text !== 'string') {
    const received = `type ${typeof text} (${show(text)})`;
    raise(message, details, `The "string" argument must be of type string. Received ${received}`);
  }
  if (pattern.test(text) !== wanted) raise(message, details, mismatch(text, pattern, wanted));
};

/** @param {string} text @param {RegExp} pattern */
const mismatch = (text, pattern, wanted = true) =>
  `The input ${wanted ? 'did not match' : 'was expected to not match'} the regular expression ${pattern}. ` +
  `Input:\n\n${show(text)}\n`;

/** The part of an error that was compared, as a message shows it. */
class Comparison {}

/** @param {any} error @param {any} expected @returns {string | undefined} what is wrong with its properties */
function compareProperties(error, expected) {
  const keys = [...Object.keys(expected), ...expected instanceof Error ? ['name', 'message'] : []];
  if (keys.length === 0) throw invalidValue('error', expected, 'may not be an empty object');
  const { describeFailure } = require('./_differences');
  if (typeof error !== 'object' || !error) return describeFailure(error, expected, 'deepStrictEqual');
  /** @param {string} key */
  const fitsPattern = (key) =>
    expected[key] instanceof RegExp && typeof error[key] === 'string' && expected[key].test(error[key]);
  if (keys.every((key) => fitsPattern(key) || (key in error && deepEqual(error[key], expected[key], 'strict')))) return;
  const [a, b] = [error, expected].map((object) => Object.assign(new Comparison(), Object.fromEntries(
    keys.filter((key) => key in object).map((key) => [key, fitsPattern(key) ? error[key] : object[key]]))));
  return describeFailure(a, b, 'deepStrictEqual');
}

/** @param {any} error @param {any} expected @returns {string | undefined} why it is not what was expected */
function objection(error, expected) {
  if (expected instanceof RegExp) return expected.test(String(error)) ? undefined : mismatch(String(error), expected);
  if (typeof expected !== 'function') return compareProperties(error, expected);
  if (expected.prototype && error instanceof expected) return;
  const isError = error instanceof Error;
  if (expected === Error || expected.prototype instanceof Error) {
    const received = isError ? error.constructor.name : host.inspect(error, -1);
    const detail = isError && error.message ? `\n\nError message:\n\n${error.message}` : '';
    return `The error is expected to be an instance of "${expected.name}". Received "${received}"${detail}`;
  }
  const result = expected.call({}, error);
  if (result === true) return;
  return `The ${expected.name ? `"${expected.name}" ` : ''}validation function is expected to return "true". ` +
    `Received ${show(result)}${isError ? `\n\nCaught error:\n\n${error}` : ''}`;
}

/** @typedef {{error: any} | undefined} Outcome */

/** @param {Function} action @returns {Outcome} */
function attempt(action) {
  checkType(action, 'fn', 'function');
  try {
    action();
  } catch (error) {
    return { error };
  }
}

/** @param {any} action @returns {Promise<Outcome>} */
async function attemptAsync(action) {
  const promise = typeof action === 'function' ? action() : action;
  if (typeof promise?.then !== 'function' || typeof promise.catch !== 'function') {
    if (promise === action) throw invalidType('promiseFn', 'of type function or an instance of Promise', action);
    const expected = 'Expected instance of Promise to be returned from the "promiseFn" function';
    throw coded(TypeError, 'ERR_INVALID_RETURN_VALUE', `${expected} but got ${describe(promise)}.`);
  }
  try {
    await promise;
  } catch (error) {
    return { error };
  }
}

/** @param {'throws' | 'rejects'} operator @param {Outcome} outcome @param {any} expected @param {Message} message */
function expectFailure(operator, outcome, expected, message) {
  if (typeof expected === 'string') return expectFailure(operator, outcome, undefined, expected);
  if (Object(expected) !== expected && expected !== undefined && expected !== null) {
    throw invalidType('error', 'of type function or an instance of Error, RegExp, or Object', expected);
  }
  if (!outcome) {
    const noun = operator === 'throws' ? 'exception' : 'rejection';
    const kind = expected?.name ? ` (${expected.name})` : '';
    raise(`Missing expected ${noun}${kind}${message ? `: ${message}` : '.'}`, { expected, operator });
  }
  const generated = expected && objection(outcome.error, expected);
  if (generated) raise(message, { actual: outcome.error, expected, operator }, generated);
}

/** @param {string} operator @param {Outcome} outcome @param {any} expected @param {Message} message */
function expectSuccess(operator, outcome, expected, message) {
  if (typeof expected === 'string') return expectSuccess(operator, outcome, undefined, expected);
  if (!outcome) return;
  if (expected && objection(outcome.error, expected)) throw outcome.error;
  const noun = operator === 'doesNotThrow' ? 'exception' : 'rejection';
  const text = `Got unwanted ${noun}${message ? `: ${message}` : '.'}\nActual message: "${outcome.error?.message}"`;
  raise(text, { actual: outcome.error, expected, operator });
}

const methods = {
  AssertionError, ok,
  equal: comparison('==', (a, b) => a == b || Object.is(a, b)),
  notEqual: comparison('!=', (a, b) => a != b && !Object.is(a, b)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (a, b) => !Object.is(a, b)),
  deepEqual: comparison('deepEqual', (a, b) => deepEqual(a, b, 'loose')),
  notDeepEqual: comparison('notDeepEqual', (a, b) => !deepEqual(a, b, 'loose')),
  deepStrictEqual: comparison('deepStrictEqual', (a, b) => deepEqual(a, b, 'strict')),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (a, b) => !deepEqual(a, b, 'strict')),
  ...!host.old && {
    partialDeepStrictEqual: comparison('partialDeepStrictEqual', (a, b) => deepEqual(a, b, 'partial')),
    match: matching('match', true),
    doesNotMatch: matching('doesNotMatch', false),
  },

  /** @param {Message} message */
  fail: (message) => raise(message, { operator: 'fail' }, 'Failed'),

  /** @param {any} value */
  ifError(value) {
    if (value === null || value === undefined) return;
    const what = typeof value.message === 'string' ? value.message || value.constructor?.name : show(value);
    raise(`ifError got unwanted exception: ${what}`, { actual: value, expected: null, operator: 'ifError' });
  },

  /** @param {Function} action @param {unknown} expected @param {Message} message */
  throws: (action, expected, message) => expectFailure('throws', attempt(action), expected, message),

  /** @param {Function} action @param {unknown} expected @param {Message} message */
  doesNotThrow: (action, expected, message) => expectSuccess('doesNotThrow', attempt(action), expected, message),

  /** @param {Function | Promise<unknown>} action @param {unknown} expected @param {Message} message */
  async rejects(action, expected, message) {
    expectFailure('rejects', await attemptAsync(action), expected, message);
  },

  /** @param {Function | Promise<unknown>} action @param {unknown} expected @param {Message} message */
  async doesNotReject(action, expected, message) {
    expectSuccess('doesNotReject', await attemptAsync(action), expected, message);
  },
};

const strict = Object.assign((/** @type {unknown[]} */ ...args) => ok(...args), methods, {
  equal: methods.strictEqual, notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual, notDeepEqual: methods.notDeepStrictEqual,
});
Object.assign(strict, { strict });

module.exports = Object.assign(ok, methods, { strict });
