// https://nodejs.org/api/buffer.html. Each buffer has memory of its own, where Node cuts small ones from a pool.
'use strict';

const { checkInteger, checkType, coded, describe, invalidType, invalidValue, outOfRange } = require('./_errors');
const { checkEncoding, findEncoding } = require('./_encodings');

const native = host.bytes();
const kMaxLength = host.old ? 2 ** 31 - 1 : Number.MAX_SAFE_INTEGER;
const kStringMaxLength = host.old ? 2 ** 30 - 25 : 2 ** 29 - 24;
const { fill: fillBytes, set: setBytes } = Uint8Array.prototype;

/** @param {unknown} value @returns {value is ArrayBuffer} */
const isMemory = (value) =>
  value instanceof ArrayBuffer || Object.prototype.toString.call(value).endsWith('ArrayBuffer]');

/** @param {unknown} value @param {string} name */
function checkBytes(value, name) {
  if (!(value instanceof Uint8Array)) throw invalidType(name, 'an instance of Buffer or Uint8Array', value);
}

/** @param {number} value @param {string} name */
const checkOffset = (value, name, most = kMaxLength) => checkInteger(value, name, 0, most);

/** @param {string} name */
const outOfBounds = (name) => coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', `"${name}" is outside of buffer bounds`);

/** @param {any} value @returns {number} */
const toInteger = (value) => Math.trunc(+value) || 0;

/** @param {ArrayBufferView} view @returns {Uint8Array} */
const bytesOf = (view, start = 0, end = view.byteLength) =>
  new Uint8Array(view.buffer, view.byteOffset + start, end - start);

/** The instances of Buffer, which itself is a function that old code calls without `new`. */
class Bytes extends Uint8Array {
  get parent() {
    return this.buffer;
  }

  get offset() {
    return this.byteOffset;
  }
}

/** @param {any} value @param {any} [encodingOrOffset] @param {number} [length] @returns {any} */
function Buffer(value, encodingOrOffset, length) {
  if (typeof value !== 'number') return Buffer.from(value, encodingOrOffset, length);
  if (typeof encodingOrOffset === 'string') throw invalidType('string', 'of type string', value);
  return Buffer.alloc(value);
}

/** @param {ArrayBuffer} memory @param {number} [offset] @param {number} [length] */
function viewOf(memory, offset, length) {
  const start = toInteger(offset);
  if (start > memory.byteLength) throw outOfBounds('offset');
  if (length === undefined) return new Bytes(memory, start);
  const size = Math.max(toInteger(length), 0);
  if (start + size > memory.byteLength) throw outOfBounds('length');
  return new Bytes(memory, start, size);
}

/** @param {any} value @param {any} [encodingOrOffset] @param {number} [length] @returns {any} */
Buffer.from = function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') {
    const named = typeof encodingOrOffset === 'string' && encodingOrOffset;
    return new Bytes(native.encode(value, named ? checkEncoding(named) : 'utf8'));
  }
  if (typeof value === 'object' && value) {
    if (ArrayBuffer.isView(value) || Array.isArray(value)) return new Bytes(/** @type {number[]} */ (value));
    if (isMemory(value)) return viewOf(value, encodingOrOffset, length);
    const inner = value.valueOf?.();
    if (inner !== value && (typeof inner === 'string' || (typeof inner === 'object' && inner))) {
      return from(inner, encodingOrOffset, length);
    }
    if (value.length !== undefined) return new Bytes(typeof value.length === 'number' && value.length > 0 ? value : 0);
    if (value.type === 'Buffer' && Array.isArray(value.data)) return new Bytes(value.data);
    const text = value[Symbol.toPrimitive]?.('string');
    if (typeof text === 'string') return from(text, encodingOrOffset);
  }
  const types = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
  throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', `The first argument must be ${types}. Received ${describe(value)}`);
};

/** @param {number} size @param {unknown} [fill] @param {string} [encoding] @returns {any} */
Buffer.alloc = function alloc(size, fill, encoding) {
  checkType(size, 'size', 'number');
  if (!(size >= 0 && size <= kMaxLength)) throw outOfRange('size', `>= 0 && <= ${kMaxLength}`, size);
  const bytes = new Bytes(size);
  return fill === undefined || !size ? bytes : methods.fill.call(bytes, fill, 0, bytes.length, encoding);
};

/** @param {number} size */
Buffer.allocUnsafe = (size) => Buffer.alloc(size);

/** @param {number} size */
Buffer.allocUnsafeSlow = (size) => Buffer.alloc(size);

/** @param {number[]} items */
Buffer.of = (...items) => Buffer.from(items);

/** @param {Uint8Array} view @param {number} [length] */
Buffer.copyBytesFrom = function copyBytesFrom(view, offset = 0, length) {
  if (!ArrayBuffer.isView(view) || !('length' in view)) throw invalidType('view', 'an instance of TypedArray', view);
  checkOffset(offset, 'offset');
  if (length !== undefined) checkOffset(length, 'length');
  return Buffer.from(bytesOf(view.subarray(offset, offset + (length ?? view.length))));
};

/** @param {unknown} value @returns {boolean} */
Buffer.isBuffer = (value) => value instanceof Bytes;

/** @param {unknown} name */
Buffer.isEncoding = (name) => typeof name === 'string' && findEncoding(name) !== undefined;

/** @param {Uint8Array} a @param {Uint8Array} b */
Buffer.compare = function compare(a, b) {
  checkBytes(a, 'buf1');
  checkBytes(b, 'buf2');
  return native.compare(a, b);
};

/** @param {string | ArrayBufferView | ArrayBuffer} data @param {string} [name] @returns {number} */
Buffer.byteLength = function byteLength(data, name) {
  if (typeof data !== 'string') {
    if (ArrayBuffer.isView(data) || isMemory(data)) return data.byteLength;
    throw invalidType('string', 'of type string or an instance of Buffer or ArrayBuffer', data);
  }
  const encoding = (name && findEncoding(name)) || 'utf8';
  if (encoding === 'hex') return data.length >>> 1;
  if (!encoding.startsWith('base64')) return native.byteLength(data, encoding);
  // Node takes the text to be valid, and does not read it.
  const padding = data.endsWith('==') ? 2 : Number(data.endsWith('='));
  return Math.floor((data.length - padding) * 3 / 4);
};

/** @param {Uint8Array[]} list @param {number} [length] @returns {any} */
Buffer.concat = function concat(list, length) {
  if (!Array.isArray(list)) throw invalidType('list', 'an instance of Array', list);
  if (list.length === 0) return new Bytes();
  if (length !== undefined) checkOffset(length, 'length');
  let total = 0;
  for (let i = 0; i < list.length; i++) {
    if (!(list[i] instanceof Uint8Array)) checkBytes(list[i], `list[${i}]`);
    total += list[i].length;
  }
  const all = new Bytes(length ?? total);
  let at = 0;
  for (let i = 0; i < list.length && at < all.length; i++) {
    const part = list[i];
    all.set(at + part.length > all.length ? part.subarray(0, all.length - at) : part, at);
    at += part.length;
  }
  return all;
};

Buffer.poolSize = 8192;

/**
 * @param {Uint8Array} bytes
 * @param {unknown} value
 * @param {any} from where to start, or the encoding
 * @param {string | undefined} name the encoding
 * @param {boolean} backwards
 * @returns {number}
 */
function search(bytes, value, from, name, backwards) {
  if (typeof from === 'string') return search(bytes, value, undefined, from, backwards);
  let start = Math.trunc(+from);
  if (Number.isNaN(start)) start = backwards ? bytes.length : 0;
  if (start < 0) start += bytes.length;
  let needle = value;
  if (typeof value === 'number') needle = Uint8Array.of(value);
  if (typeof value === 'string') needle = new Uint8Array(native.encode(value, checkEncoding(name)));
  if (!(needle instanceof Uint8Array)) {
    throw invalidType('value', 'one of type number or string or an instance of Buffer or Uint8Array', value);
  }
  const first = Math.min(Math.max(start, 0), bytes.length);
  if (needle.length === 0) return first;
  if (backwards) return start < 0 ? -1 : native.search(bytes, 0, first + needle.length, needle, true);
  const found = native.search(bytes, first, bytes.length, needle, false);
  return found < 0 ? -1 : first + found;
}

/** @type {Record<string, Function> & ThisType<Uint8Array>} */
const methods = {
  /** @param {string} [encoding] @param {number} [start] @param {number} [end] */
  toString(encoding, start, end) {
    const from = start === undefined ? 0 : Math.min(Math.max(toInteger(start), 0), this.length);
    const to = end === undefined ? this.length : Math.min(Math.max(toInteger(end), 0), this.length);
    return from < to ? native.decode(checkEncoding(encoding), this, from, to) : '';
  },

  toJSON() {
    return { type: 'Buffer', data: Array.from(this) };
  },

  /** @param {string} text @param {any} [offset] @param {any} [length] @param {string} [encoding] @returns {number} */
  write(text, offset = 0, length, encoding) {
    if (typeof offset === 'string' && length === undefined) return methods.write.call(this, text, 0, offset);
    if (typeof length === 'string') return methods.write.call(this, text, offset, undefined, length);
    checkOffset(offset, 'offset', this.length);
    if (length !== undefined) checkOffset(length, 'length', this.length);
    if (typeof text !== 'string') throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'argument must be a string');
    return native.write(text, checkEncoding(encoding || undefined), this, offset, offset + (length ?? this.length));
  },

  /** @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  },

  /** @param {Uint8Array} target */
  copy(target, targetStart = 0, sourceStart = 0, sourceEnd = Infinity) {
    if (!ArrayBuffer.isView(target)) checkBytes(target, 'target');
    const at = toInteger(targetStart);
    const start = toInteger(sourceStart);
    const end = toInteger(sourceEnd);
    if (at < 0) throw outOfRange('targetStart', '>= 0', at);
    if (start < 0 || start > this.length) throw outOfRange('sourceStart', `>= 0 && <= ${this.length}`, start);
    if (end < 0) throw outOfRange('sourceEnd', '>= 0', end);
    const count = Math.min(end - start, this.length - start, target.byteLength - at);
    if (count <= 0) return 0;
    setBytes.call(target instanceof Uint8Array ? target : bytesOf(target), bytesOf(this, start, start + count), at);
    return count;
  },

  /** @param {any} value @param {any} [start] @param {any} [end] @param {string} [encoding] @returns {Uint8Array} */
  fill(value, start = 0, end, encoding) {
    if (end === undefined) return methods.fill.call(this, value, start, this.length, encoding);
    const isText = typeof value === 'string';
    if (isText && typeof start === 'string') return methods.fill.call(this, value, 0, this.length, start);
    if (isText && typeof end === 'string') return methods.fill.call(this, value, start, this.length, end);
    const pattern = isText ? new Uint8Array(native.encode(value, checkEncoding(encoding || undefined))) : value;
    checkOffset(start, 'offset');
    checkOffset(end, 'end', this.length);
    if (start >= end) return this;
    if (value === '' || !ArrayBuffer.isView(pattern)) return fillBytes.call(this, value, start, end);
    if (pattern.byteLength === 0) throw invalidValue('value', value);
    let filled = Math.min(pattern.byteLength, end - start);
    this.set(bytesOf(pattern, 0, filled), start);
    for (; start + filled < end; filled *= 2) {
      this.copyWithin(start + filled, start, Math.min(start + filled, end - filled));
    }
    return this;
  },

  /** @param {Uint8Array} other */
  equals(other) {
    checkBytes(other, 'otherBuffer');
    return this.length === other.length && native.compare(this, other) === 0;
  },

  /** @param {Uint8Array} target @param {number} [targetEnd] @param {number} [sourceEnd] */
  compare(target, targetStart = 0, targetEnd, sourceStart = 0, sourceEnd) {
    checkBytes(target, 'target');
    checkOffset(targetStart, 'targetStart');
    checkOffset(targetEnd ?? 0, 'targetEnd', target.length);
    checkOffset(sourceStart, 'sourceStart');
    checkOffset(sourceEnd ?? 0, 'sourceEnd', this.length);
    return native.compare(this.subarray(sourceStart, sourceEnd), target.subarray(targetStart, targetEnd));
  },

  /** @param {unknown} value @param {number | string} [from] @param {string} [encoding] */
  indexOf(value, from, encoding) {
    return search(this, value, from, encoding, false);
  },

  /** @param {unknown} value @param {number | string} [from] @param {string} [encoding] */
  lastIndexOf(value, from, encoding) {
    return search(this, value, from, encoding, true);
  },

  /** @param {unknown} value @param {number | string} [from] @param {string} [encoding] */
  includes(value, from, encoding) {
    return search(this, value, from, encoding, false) >= 0;
  },

  inspect() {
    const shown = Math.min(exports.INSPECT_MAX_BYTES, this.length);
    const hidden = this.length - shown;
    const rest = hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : '';
    return `<Buffer ${native.decode('hex', this, 0, shown).replace(/..(?=.)/g, '$& ')}${rest}>`;
  },
};

Object.assign(Bytes.prototype, require('./_buffer_numbers'), methods, {
  constructor: Buffer,
  toLocaleString: methods.toString,
  [Symbol.for('nodejs.util.inspect.custom')]: methods.inspect,
});

// Undocumented, but parsers such as busboy call them: utf8Slice, latin1Write and the like.
for (const name of ['ascii', 'base64', 'base64url', 'latin1', 'hex', 'ucs2', 'utf8']) {
  /** @this {Uint8Array} @param {number} [start] @param {number} [end] */
  function slice(start, end) {
    return native.decode(checkEncoding(name), this, start ?? 0, end ?? this.length);
  }
  /** @this {Uint8Array} @param {string} text */
  function write(text, offset = 0, length = Infinity) {
    return methods.write.call(this, text, offset, Math.min(length, this.length), name);
  }
  Object.assign(Bytes.prototype, { [`${name}Slice`]: slice, [`${name}Write`]: write });
}

Object.defineProperty(Buffer, 'prototype', { value: Bytes.prototype });
Object.defineProperty(Buffer, Symbol.species, { value: Bytes, configurable: true });
Object.setPrototypeOf(Buffer, Uint8Array);

/** @param {any} input @returns {Uint8Array} */
function checkInput(input) {
  if (isMemory(input)) return new Uint8Array(input);
  if (ArrayBuffer.isView(input)) return bytesOf(input);
  throw invalidType('input', 'an instance of ArrayBuffer, Buffer, or TypedArray', input);
}

/** @param {Uint8Array} source @param {string} from @param {string} to */
function transcode(source, from, to) {
  checkBytes(source, 'source');
  /** @type {Record<string, number | undefined>} */
  const highest = { ascii: 0x7f, latin1: 0xff, utf8: Infinity, utf16le: Infinity };
  const limit = highest[findEncoding(to) ?? ''];
  if (!limit || !highest[findEncoding(from) ?? '']) {
    throw coded(Error, 'U_ILLEGAL_ARGUMENT_ERROR', 'Unable to transcode Buffer [U_ILLEGAL_ARGUMENT_ERROR]');
  }
  const text = native.decode(checkEncoding(from), source, 0, source.length);
  return Buffer.from(Array.from(text, (c) => c.charCodeAt(0) > limit ? '?' : c).join(''), to);
}

exports.Buffer = Buffer;
exports.INSPECT_MAX_BYTES = 50;
Object.assign(exports, {
  kMaxLength, kStringMaxLength, transcode,
  constants: { MAX_LENGTH: kMaxLength, MAX_STRING_LENGTH: kStringMaxLength },
  SlowBuffer: function SlowBuffer(size = 0) {
    return Buffer.alloc(size);
  },
});
if (!host.old) {
  const { atob, btoa } = host.web('NodeWebGlobals').prototype;
  Object.assign(exports, {
    atob, btoa,
    /** @param {unknown} input */
    isUtf8: (input) => native.isUTF8(checkInput(input)),
    /** @param {unknown} input */
    isAscii: (input) => checkInput(input).every((byte) => byte < 0x80),
  });
  for (const name of ['Blob', 'File']) {
    Object.defineProperty(exports, name, { get: () => host.web(name), enumerable: true, configurable: true });
  }
}
