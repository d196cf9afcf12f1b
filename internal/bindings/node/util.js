// The everyday part of https://nodejs.org/api/util.html
'use strict';

/** @param {unknown} value @param {{depth?: number | null}} [options] @returns {string} */
const inspect = (value, options) => host.inspect(value, options?.depth === null ? Infinity : options?.depth ?? 2);
inspect.custom = Symbol.for('nodejs.util.inspect.custom');

/** @param {Function} original @returns {(...args: unknown[]) => Promise<unknown>} */
function promisify(original) {
  const timers = require('timers');
  if (original === timers.setTimeout || original === timers.setImmediate) return timers.promises[original.name];
  return original[promisify.custom] ?? function (...args) {
    return new Promise((resolve, reject) => original.call(this, ...args, (error, result) => error ? reject(error) : resolve(result)));
  };
}
promisify.custom = Symbol.for('nodejs.util.promisify.custom');

/** @param {unknown} value @returns {string} */
const tag = (value) => Object.prototype.toString.call(value).slice(8, -1);

/** @param {any} a @param {any} b @param {boolean} strict @param {Map<object, object>} [assumed] @returns {boolean} */
function deepEqual(a, b, strict, assumed = new Map()) {
  if (Object(a) !== a || Object(b) !== b || typeof a === 'function') return Object.is(a, b) || !strict && a == b;
  if (assumed.get(a) === b) return true;
  if (tag(a) !== tag(b) || strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  const same = (x, y) => deepEqual(x, y, strict, new Map(assumed).set(a, b));
  if (['Map', 'Set'].includes(tag(a)) && (a.size !== b.size || ![...a].every((x) => [...b].some((y) => same(x, y))))) return false;
  if (['Error', 'RegExp'].includes(tag(a)) && String(a) !== String(b) || tag(a) === 'Array' && a.length !== b.length) return false;
  if (['Date', 'Number', 'String', 'Boolean'].includes(tag(a)) && !Object.is(a.valueOf(), b.valueOf())) return false;
  return Object.keys(a).length === Object.keys(b).length && Object.keys(a).every((key) => Object.hasOwn(b, key) && same(a[key], b[key]));
}

module.exports = {
  format: host.format, inspect, promisify, TextEncoder: host.web('TextEncoder'), TextDecoder: host.web('TextDecoder'),
  isDeepStrictEqual: (a, b) => deepEqual(a, b, true),
  /** @param {(...args: unknown[]) => Promise<unknown>} original */
  callbackify: (original) => function (...args) {
    const callback = args.pop().bind(this);
    original.apply(this, args).then((result) => host.nextTick(callback, null, result), (error) => host.nextTick(callback, error));
  },
  inherits(child, parent) { Object.setPrototypeOf(child.prototype, (child.super_ = parent).prototype); },
  deprecate: (original) => original,
  debuglog: () => () => {},
  types: Object.fromEntries(['Promise', 'Date', 'RegExp', 'Map', 'Set', 'AsyncFunction'].map((name) => [`is${name}`, (value) => tag(value) === name])),
};
Object.defineProperty(module.exports, 'deepEqual', { value: deepEqual });
