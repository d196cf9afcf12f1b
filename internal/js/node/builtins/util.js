// The everyday part of https://nodejs.org/api/util.html
'use strict';

const { deepEqual, tag } = require('./_equal');

/** @param {unknown} value @param {object | boolean} [options] @param {number} [depth] @param {boolean} [colors] */
function inspect(value, options, depth, colors) {
  return host.inspectWith(value, typeof options === 'object' ? options : { showHidden: options, depth, colors });
}
inspect.custom = Symbol.for('nodejs.util.inspect.custom');

/** @param {Function} original @returns {Function} */
function promisify(original) {
  const timers = require('./timers');
  if (original === timers.setTimeout) return timers.promises.setTimeout;
  if (original === timers.setImmediate) return timers.promises.setImmediate;
  /** @this {unknown} @param {unknown[]} args */
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      /** @param {unknown} error @param {unknown} result */
      const callback = (error, result) => error ? reject(error) : resolve(result);
      original.call(this, ...args, callback);
    });
  }
  return Reflect.get(original, promisify.custom) ?? promisified;
}
promisify.custom = Symbol.for('nodejs.util.promisify.custom');

/** @param {(...args: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  /** @this {unknown} @param {any[]} args */
  return function (...args) {
    const callback = args.pop().bind(this);
    original.apply(this, args).then(
      (result) => host.nextTick(callback, null, result),
      (error) => host.nextTick(callback, error),
    );
  };
}

/** @param {Function & {super_?: Function}} child @param {Function} parent */
function inherits(child, parent) {
  child.super_ = parent;
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** @type {Record<string, (value: unknown) => boolean>} */
const types = {};
for (const name of ['Promise', 'Date', 'RegExp', 'Map', 'Set', 'AsyncFunction']) {
  types[`is${name}`] = (value) => tag(value) === name;
}

module.exports = {
  format: host.format, inspect, promisify, callbackify, inherits, types,
  TextEncoder: host.web('TextEncoder'), TextDecoder: host.web('TextDecoder'),
  /** @param {unknown} a @param {unknown} b */
  isDeepStrictEqual: (a, b) => deepEqual(a, b, true),
  /** @param {Function} original */
  deprecate: (original) => original,
  debuglog: () => () => {},
};
