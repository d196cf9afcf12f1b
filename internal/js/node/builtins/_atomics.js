// Waiting on shared memory, in virtual time: https://tc39.es/ecma262/#sec-atomics-object
'use strict';

const threads = host.threads();
const { setTimeout, clearTimeout } = globalThis;

const operations = ['add', 'and', 'compareExchange', 'exchange', 'load', 'or', 'store', 'sub', 'xor'];
const maxInt32 = 2 ** 31 - 1;

/** @typedef {Int32Array | BigInt64Array} Waitable */

/** @param {Waitable} array @param {number} index @returns {number} the offset of an element in its buffer */
function offsetOf(array, index, mustBeShared = true) {
  /** @param {string} kind */
  const refuse = (kind) => new TypeError(`${{}.toString.call(array)} is not ${kind} typed array.`);
  if (!(array instanceof Int32Array || array instanceof BigInt64Array)) throw refuse('an int32 or BigInt64');
  if (mustBeShared && !threads.isShared(array.buffer)) throw refuse('a shared');
  const whole = Math.trunc(index) || 0;
  if (whole < 0 || whole >= array.length) throw new RangeError('Invalid atomic access index');
  return array.byteOffset + whole * array.BYTES_PER_ELEMENT;
}

/** @param {Waitable} array @param {number} index @param {any} value */
function holds(array, index, value) {
  threads.communicate('before it waits');
  const expected = array instanceof Int32Array ? value | 0 : BigInt.asIntN(64, value);
  return array[Math.trunc(index) || 0] === expected;
}

/** @param {number | undefined} timeout */
const millisecondsOf = (timeout) => Number.isNaN(Number(timeout)) ? Infinity : Math.max(Number(timeout), 0);

const waiting = {
  /** @param {Waitable} array @param {number} index @param {unknown} value @param {number} [timeout] */
  wait(array, index, value, timeout) {
    const offset = offsetOf(array, index);
    const limit = millisecondsOf(timeout);
    if (!holds(array, index, value)) return 'not-equal';
    return threads.wait(array.buffer, offset, limit) ? 'ok' : 'timed-out';
  },

  /** @param {Waitable} array @param {number} index @param {unknown} value @param {number} [timeout] */
  waitAsync(array, index, value, timeout) {
    const offset = offsetOf(array, index);
    const limit = millisecondsOf(timeout);
    if (!holds(array, index, value)) return { async: false, value: 'not-equal' };
    if (limit === 0) return { async: false, value: 'timed-out' };
    const { promise, resolve } = Promise.withResolvers();
    /** @type {any} */
    let timer;
    const withdraw = threads.waitAsync(array.buffer, offset, () => {
      clearTimeout(timer);
      resolve('ok');
    });
    if (limit <= maxInt32) timer = setTimeout(() => withdraw() && resolve('timed-out'), limit);
    timer?.unref();
    return { async: true, value: promise };
  },

  /** @param {Waitable} array @param {number} index */
  notify(array, index, count = Infinity) {
    const offset = offsetOf(array, index, false);
    const most = Math.min(Math.max(Math.trunc(count) || 0, 0), maxInt32);
    if (!threads.isShared(array.buffer)) return 0;
    threads.communicate('before it notifies');
    return threads.notify(array.buffer, offset, most);
  },
};

/** @param {Record<string, Function>} atomics the engine's own @returns the same object */
module.exports = (atomics) => {
  /** @param {string} name @param {Function} value */
  const define = (name, value) => Object.defineProperty(atomics, name, { value, writable: true, configurable: true });
  for (const [name, method] of Object.entries(waiting)) {
    if (!host.old || name !== 'waitAsync') define(name, method);
  }
  for (const name of operations) {
    const operation = atomics[name];
    const when = `before Atomics.${name}`;
    define(name, (/** @type {unknown} */ array, /** @type {unknown[]} */ ...rest) => {
      if (threads.choosing) threads.communicate(when);
      return operation(array, ...rest);
    });
  }
  return atomics;
};
