// https://nodejs.org/api/timers.html
'use strict';

const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate } = globalThis;

/** @typedef {{signal?: AbortSignal, ref?: boolean}} Options */

/** @param {AbortSignal} signal @returns {Error} */
const abortError = (signal) => Object.assign(new Error('The operation was aborted', { cause: signal.reason }), { name: 'AbortError', code: 'ABORT_ERR' });

/** @param {(resolve: Function) => {unref(): void}} start @param {Function} clear @param {Options} [options] @returns {Promise<unknown>} */
function promised(start, clear, { signal, ref = true } = {}) {
  if (signal?.aborted) return Promise.reject(abortError(signal));
  const { promise, resolve, reject } = Promise.withResolvers(), timer = start(resolve);
  if (!ref) timer.unref();
  if (!signal) return promise;
  const cancel = () => { clear(timer); reject(abortError(signal)); };
  signal.addEventListener('abort', cancel);
  // Node passes the result through two more promises, each of which takes its jobs.
  return new Promise((...settle) => new Promise((...pass) => promise.then(...pass)).finally(() => signal.removeEventListener('abort', cancel)).then(...settle));
}

const promises = {
  setTimeout: (delay, value, options) => promised((resolve) => setTimeout(resolve, delay, value), clearTimeout, options),
  setImmediate: (value, options) => promised((resolve) => setImmediate(resolve, value), clearImmediate, options),

  /** @param {number} delay @param {unknown} value @param {Options} [options] */
  async *setInterval(delay, value, { signal, ref = true } = {}) {
    let owed = 0, wake;
    const timer = setInterval(() => { owed++; wake?.(); }, delay), cancel = () => wake?.(Promise.reject(abortError(signal)));
    if (!ref) timer.unref();
    signal?.addEventListener('abort', cancel);
    try {
      while (!signal?.aborted) {
        if (!owed) await new Promise((resolve) => { wake = (result) => { wake = undefined; resolve(result); }; });
        for (; owed > 0; owed--) yield value;
      }
      throw abortError(signal);
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', cancel);
    }
  },

  scheduler: {
    wait: (delay, options) => promises.setTimeout(delay, undefined, options),
    yield: () => promises.setImmediate(),
  },
};

module.exports = { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate, promises };
Object.defineProperty(module.exports, 'abortError', { value: abortError });
