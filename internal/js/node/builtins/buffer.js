// The everyday part of https://nodejs.org/api/buffer.html
'use strict';

const { coded, describe } = require('./_errors');

const web = host.web('NodeWebGlobals').prototype;

/** @param {Uint8Array | Uint16Array} units @returns {string} */
function fromUnits(units) {
  const batch = 8192;
  let text = '';
  for (let at = 0; at < units.length; at += batch) text += String.fromCharCode(...units.subarray(at, at + batch));
  return text;
}

/** @param {string} text @returns {number[]} */
const toUnits = (text) => Array.from({ length: text.length }, (_, i) => text.charCodeAt(i));

/** @param {string} text either alphabet, with any other characters skipped @returns {number[]} */
function fromBase64(text) {
  const digits = text.split('=', 1)[0].replaceAll('-', '+').replaceAll('_', '/').replace(/[^A-Za-z0-9+/]/g, '');
  return toUnits(web.atob.call(null, digits.length % 4 === 1 ? digits.slice(0, -1) : digits));
}

/** @param {Uint8Array} bytes @returns {string} */
const toBase64 = (bytes) => web.btoa.call(null, fromUnits(bytes));

/** @typedef {{encode(text: string): ArrayLike<number>, decode(bytes: Uint8Array): string}} Encoding */

/** @type {Encoding} */
const utf8 = {
  encode: (text) => new (host.web('TextEncoder'))().encode(text),
  decode: (bytes) => new (host.web('TextDecoder'))('utf-8', { ignoreBOM: true }).decode(bytes),
};

/** @type {Encoding} */
const utf16 = {
  encode: (text) => new Uint8Array(new Uint16Array(toUnits(text)).buffer),
  decode: (bytes) => fromUnits(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};

/** @type {Encoding} */
const latin1 = { encode: toUnits, decode: fromUnits };

/** @type {Record<string, Encoding>} */
const encodings = {
  utf8, 'utf-8': utf8,
  utf16le: utf16, 'utf-16le': utf16, ucs2: utf16, 'ucs-2': utf16,
  latin1, binary: latin1,
  ascii: { encode: toUnits, decode: (bytes) => fromUnits(bytes.map((byte) => byte & 0x7f)) },
  base64: { encode: fromBase64, decode: toBase64 },
  hex: {
    encode: (text) => (text.match(/[0-9a-f]{2}/giy) ?? []).map((pair) => parseInt(pair, 16)),
    decode: (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''),
  },
};
if (!host.old) {
  encodings.base64url = {
    encode: fromBase64,
    decode: (bytes) => toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', ''),
  };
}

/** @param {string | null} [name] */
function encoding(name) {
  if (!name) return utf8;
  if (!Buffer.isEncoding(name)) throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
  return encodings[name.toLowerCase()];
}

// @ts-expect-error: from() takes an encoding where that of Uint8Array takes a function.
class Buffer extends Uint8Array {
  /** @param {string | ArrayLike<number> | ArrayBuffer} data @param {string | null} [name] @returns {Buffer} */
  static from(data, name) {
    if (typeof data !== 'string' && (typeof data !== 'object' || !data)) {
      const types = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object';
      throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', `The first argument must be ${types}. Received ${describe(data)}`);
    }
    return new Buffer(/** @type {ArrayBuffer} */ (typeof data === 'string' ? encoding(name).encode(data) : data));
  }

  /** @param {number} size */
  static alloc(size, fill = 0) {
    return new Buffer(size).fill(fill);
  }

  /** @param {unknown} value */
  static isBuffer(value) {
    return value instanceof Buffer;
  }

  /** @param {unknown} name */
  static isEncoding(name) {
    return typeof name === 'string' && Object.hasOwn(encodings, name.toLowerCase());
  }

  /** @param {string | Uint8Array} data @param {string} [name] */
  static byteLength(data, name) {
    return Buffer.from(data, name).length;
  }

  /** @param {Uint8Array[]} parts */
  static concat(parts) {
    const all = new Buffer(parts.reduce((length, part) => length + part.length, 0));
    let at = 0;
    for (const part of parts) {
      all.set(part, at);
      at += part.length;
    }
    return all;
  }

  /** @param {string} [name] @param {number} [start] @param {number} [end] */
  toString(name, start, end) {
    return encoding(name).decode(this.subarray(start, end));
  }

  toJSON() {
    return { type: 'Buffer', data: [...this] };
  }

  /** @param {number} [start] @param {number} [end] */
  slice(start, end) {
    return this.subarray(start, end);
  }

  /** @param {Uint8Array} other */
  equals(other) {
    return this.length === other.length && this.every((byte, i) => byte === other[i]);
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const rest = this.length > 50 ? ` ... ${this.length - 50} more byte${this.length > 51 ? 's' : ''}` : '';
    return `<Buffer ${this.toString('hex', 0, 50).replace(/..(?=.)/g, '$& ')}${rest}>`;
  }
}

module.exports = { Buffer };
