// The comparisons of https://nodejs.org/api/assert.html#comparison-details
'use strict';

const { kind } = host.utilities();
const types = require('./util/types');

/** @typedef {'loose' | 'strict' | 'partial'} Mode In the last, the second value need only be a part of the first. */

/** @param {unknown} value */
const isObject = (value) => typeof value === 'object' && value !== null;

/** @param {unknown} value */
const tag = (value) => Object.prototype.toString.call(value);

/** @param {object} object @param {PropertyKey} key */
const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);

/** @param {any} data @returns {Uint8Array} */
const bytesOf = (data) =>
  ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data);

class Comparison {
  /** @param {Mode} mode */
  constructor(mode, skipPrototype = false) {
    this.loose = mode === 'loose';
    this.partial = mode === 'partial';
    this.prototypes = mode === 'strict' && !skipPrototype;
    /** @type {[Set<object>, Set<object>]} the objects that are being compared, on each side */
    this.open = [new Set(), new Set()];
  }

  /** @param {any} a @param {any} b @returns {boolean} */
  equal(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b)) return this.loose && !isObject(a) && !isObject(b) && a == b;
    if (tag(a) !== tag(b) || (this.prototypes && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b))) return false;
    const [left, right] = this.open;
    if (left.has(a) || right.has(b)) {
      if (!this.partial) return left.has(a) && right.has(b);
      if (right.has(b)) return left.has(a);
    }
    left.add(a);
    right.add(b);
    const result = this.contents(a, b) && this.properties(a, b);
    left.delete(a);
    right.delete(b);
    return result;
  }

  /** Compares what two objects hold besides their properties. @param {any} a @param {any} b @returns {boolean} */
  contents(a, b) {
    if (Array.isArray(a)) return Array.isArray(b) && (this.partial ? this.subsequence(a, b) : a.length === b.length);
    const type = kind(a);
    if (type !== kind(b)) return type === 'Proxy' || kind(b) === 'Proxy' || tag(a) === '[object Object]';
    switch (type) {
      case 'Date':
        return Object.is(Date.prototype.getTime.call(a), Date.prototype.getTime.call(b));
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Map':
      case 'Set':
        return (this.partial ? a.size >= b.size : a.size === b.size) && this.members(a, b);
      case 'Error':
        return ['name', 'message', 'cause', 'errors'].every((key) => (this.partial && !b[key]) ||
          (Object.hasOwn(a, 'cause') === Object.hasOwn(b, 'cause') || key !== 'cause') && this.equal(a[key], b[key]));
      case 'TypedArray':
        return this.loose ? a.length === b.length && Array.from(a).every((n, i) => n === b[i]) : this.bytes(a, b);
      case 'ArrayBuffer':
      case 'DataView':
        return this.bytes(a, b);
      case 'Promise':
        return host.old;
      default:
        if (types.isBoxedPrimitive(a)) return Object.is(a.valueOf(), b.valueOf());
        if (types.isSharedArrayBuffer(a)) return this.bytes(a, b);
        if (types.isWeakMap(a) || types.isWeakSet(a)) return host.old;
        return tag(a) !== '[object URL]' || a.href === b.href;
    }
  }

  /** @param {unknown} a @param {unknown} b */
  bytes(a, b) {
    if (this.partial) return this.subsequence(bytesOf(a), bytesOf(b));
    return require('./buffer').Buffer.compare(bytesOf(a), bytesOf(b)) === 0;
  }

  /** @param {ArrayLike<unknown>} whole @param {ArrayLike<unknown>} part */
  subsequence(whole, part) {
    let found = 0;
    for (let i = 0; i < whole.length && found < part.length; i++) {
      if (this.equal(whole[i], part[found])) found++;
    }
    return found === part.length;
  }

  /** Pairs each member of b with its own member of a. @param {any} a @param {any} b */
  members(a, b) {
    /** @param {any} other @returns {(entry: unknown[]) => boolean} */
    const unpairedIn = (other) => ([key, value]) => !other.has(key) || ('get' in other && isObject(key)) ||
      ('get' in other && !(other === a ? this.equal(a.get(key), value) : this.equal(value, b.get(key))));
    const wanted = [...b.entries()].filter(unpairedIn(a));
    const spare = wanted.length ? [...a.entries()].filter(unpairedIn(b)) : [];
    return wanted.every(([key, value]) => {
      const at = spare.findIndex(([k, v]) => this.equal(k, key) && (!('get' in a) || this.equal(v, value)));
      return at >= 0 && spare.splice(at, 1);
    });
  }

  /** @param {any} object @returns {PropertyKey[]} */
  keys(object) {
    const indexed = kind(object) === 'TypedArray' || (this.partial && Array.isArray(object));
    const names = Object.keys(object).slice(indexed ? object.length : 0);
    if (this.loose) return names;
    return [...names, ...Object.getOwnPropertySymbols(object).filter((key) => isEnumerable(object, key))];
  }

  /** @param {any} a @param {any} b */
  properties(a, b) {
    const keys = this.keys(b);
    if (!this.partial && keys.length !== this.keys(a).length) return false;
    return keys.every((key) => isEnumerable(a, key) && this.equal(a[key], b[key]));
  }
}

/** @param {unknown} a @param {unknown} b @param {Mode} mode */
const deepEqual = (a, b, mode, skipPrototype = false) => new Comparison(mode, skipPrototype).equal(a, b);

module.exports = { deepEqual };
