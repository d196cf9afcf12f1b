// The comparison of https://nodejs.org/api/assert.html#comparison-details
'use strict';

/** @param {unknown} value @returns {string} */
const tag = (value) => Object.prototype.toString.call(value).slice(8, -1);

/** @param {any} a @param {any} b @param {boolean} strict @param {Map<object, object>} [assumed] @returns {boolean} */
function deepEqual(a, b, strict, assumed = new Map()) {
  if (Object(a) !== a || Object(b) !== b || typeof a === 'function') return Object.is(a, b) || !strict && a == b;
  if (assumed.get(a) === b) return true;
  const kind = tag(a);
  if (kind !== tag(b) || strict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  /** @param {unknown} x @param {unknown} y */
  const same = (x, y) => deepEqual(x, y, strict, new Map(assumed).set(a, b));
  if (kind === 'Map' || kind === 'Set') {
    if (a.size !== b.size || ![...a].every((x) => [...b].some((y) => same(x, y)))) return false;
  }
  if (['Error', 'RegExp'].includes(kind) && String(a) !== String(b)) return false;
  if (kind === 'Array' && a.length !== b.length) return false;
  if (['Date', 'Number', 'String', 'Boolean'].includes(kind) && !Object.is(a.valueOf(), b.valueOf())) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && same(a[key], b[key]));
}

module.exports = { deepEqual, tag };
