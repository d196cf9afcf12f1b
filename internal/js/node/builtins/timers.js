// https://nodejs.org/api/timers.html
'use strict';

const { AbortError, checkObject, checkSignal, checkType } = require('./_errors');

/** @type {Record<string, Function>} */
const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate } = Object(globalThis);

/** @typedef {{signal?: AbortSignal, ref?: boolean}} Options */

/** @param {Options} options */
function checkOptions(options) {
  checkObject(options, 'options');
  checkSignal(options.signal);
  checkType(options.ref ?? true, 'options.ref', 'boolean');
}

/**
 * @param {(resolve: Function) => {unref(): void}} start
 * @param {Function} clear
 * @param {Options} [options]
 * @returns {Promise<unknown>}
 */
function promised(start, clear, options = {}) {
  try {
    checkOptions(options);
  } catch (error) {
    return Promise.reject(error);
  }
  const { signal, ref = true } = options;
  if (signal?.aborted) return Promise.reject(new AbortError(signal));
  const { promise, resolve, reject } = Promise.withResolvers();
  const timer = start(resolve);
  if (!ref) timer.unref();
  if (!signal) return promise;
  const cancel = () => {
    clear(timer);
    reject(new AbortError(signal));
  };
  signal.addEventListener('abort', cancel);
  // Node passes the result through two more promises, each of which takes its jobs.
  return new Promise((...settle) => new Promise((...pass) => promise.then(...pass))
    .finally(() => signal.removeEventListener('abort', cancel))
    .then(...settle));
}

const promises = {
  /** @param {number} delay @param {unknown} [value] @param {Options} [options] */
  setTimeout: (delay, value, options) =>
    promised((resolve) => setTimeout(resolve, delay, value), clearTimeout, options),

  /** @param {unknown} [value] @param {Options} [options] */
  setImmediate: (value, options) => promised((resolve) => setImmediate(resolve, value), clearImmediate, options),

  /** @param {number} delay @param {unknown} value @param {Options} [options] */
  async *setInterval(delay, value, options = {}) {
    checkOptions(options);
    const { signal, ref = true } = options;
    let owed = 0;
    /** @type {((result?: unknown) => void) | undefined} */
    let wake;
    const timer = setInterval(() => {
      owed++;
      wake?.();
    }, delay);
    const cancel = () => signal && wake?.(Promise.reject(new AbortError(signal)));
    const sleep = () => new Promise((resolve) => {
      wake = (result) => {
        wake = undefined;
        resolve(result);
      };
    });
    if (!ref) timer.unref();
    signal?.addEventListener('abort', cancel);
    try {
      while (!signal?.aborted) {
        if (!owed) await sleep();
        for (; owed > 0; owed--) yield value;
      }
      throw new AbortError(signal);
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', cancel);
    }
  },

  scheduler: {
    /** @param {number} delay @param {Options} [options] @returns {Promise<unknown>} */
    wait: (delay, options) => promises.setTimeout(delay, undefined, options),
    /** @returns {Promise<unknown>} */
    yield: () => promises.setImmediate(),
  },
};

module.exports = { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate, promises };
