// https://nodejs.org/api/string_decoder.html
'use strict';

const { coded, invalidType } = require('./_errors');
const { Buffer } = require('./buffer');

/** @type {Record<string, string | undefined>} */
const aliases = { 'utf-8': 'utf8', 'ucs2': 'utf16le', 'ucs-2': 'utf16le', 'utf-16le': 'utf16le', 'binary': 'latin1' };

/** The bytes of a character that is not yet whole. */
const pending = Symbol('pending');
const NOTHING = Buffer.alloc(0);

/** @param {number} lead @returns {number} the length of the UTF-8 sequence that it begins */
function sequenceLength(lead) {
  if (lead >= 0xf8 || lead < 0xc0) return 1;
  if (lead >= 0xf0) return 4;
  return lead >= 0xe0 ? 3 : 2;
}

/**
 * How many of the last bytes must wait for more. They are continued if the first of them had been waiting.
 * @type {Record<string, ((bytes: Uint8Array, continued: boolean) => number) | undefined>}
 */
const unfinished = {
  utf8(bytes) {
    for (let count = 1; count <= 3 && count <= bytes.length; count++) {
      const byte = bytes[bytes.length - count];
      if ((byte & 0xc0) !== 0x80) return sequenceLength(byte) > count ? count : 0;
    }
    return 0;
  },
  utf16le(bytes, continued) {
    const isHighSurrogate = (/** @type {number} */ at) => (bytes[at + 1] & 0xfc) === 0xd8;
    if (continued && bytes.length <= 4 && isHighSurrogate(0)) return bytes.length % 4;
    if (bytes.length % 2 === 1) return 1;
    return isHighSurrogate(bytes.length - 2) ? 2 : 0;
  },
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,
};

/** A function, since iconv-lite calls it on an object of its own. @this {any} @param {any} [encoding] */
function StringDecoder(encoding) {
  const name = String(encoding || 'utf8').toLowerCase();
  if (!Buffer.isEncoding(name)) throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`);
  Object.assign(this, { encoding: aliases[name] ?? name, [pending]: NOTHING });
}

/** @param {any} decoder @returns {number} the length that the pending character will have */
function total(decoder) {
  const bytes = decoder[pending];
  if (bytes.length === 0) return 0;
  if (decoder.encoding === 'utf8') return sequenceLength(bytes[0]);
  if (decoder.encoding === 'utf16le') return bytes.length === 1 ? 2 : 4;
  return 3;
}

Object.assign(StringDecoder.prototype, {
  /** @this {any} @param {any} chunk @returns {string} */
  write(chunk) {
    if (typeof chunk === 'string') return chunk;
    if (!ArrayBuffer.isView(chunk)) throw invalidType('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
    /** @type {any} */
    let bytes = chunk instanceof Buffer ? chunk : Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    const continued = this[pending].length > 0;
    if (continued) bytes = Buffer.concat([this[pending], bytes]);
    const whole = bytes.length - (unfinished[this.encoding]?.(bytes, continued) ?? 0);
    this[pending] = whole === bytes.length ? NOTHING : Buffer.from(bytes.subarray(whole));
    return bytes.toString(this.encoding, 0, whole);
  },

  /** @this {any} @param {unknown} [chunk] @returns {string} */
  end(chunk) {
    const text = chunk === undefined ? '' : this.write(chunk);
    const rest = this[pending];
    this[pending] = NOTHING;
    return rest.length > 0 ? text + rest.toString(this.encoding) : text;
  },

  /** @this {any} @param {Uint8Array} bytes @param {number} offset @returns {string} */
  text(bytes, offset) {
    this[pending] = NOTHING;
    return this.write(bytes.subarray(offset));
  },
});

Object.defineProperties(StringDecoder.prototype, {
  lastChar: { get() { return Buffer.concat([this[pending]], 4); }, enumerable: true, configurable: true },
  lastNeed: { get() { return total(this) - this[pending].length; }, enumerable: true, configurable: true },
  lastTotal: { get() { return total(this); }, enumerable: true, configurable: true },
});

module.exports = { StringDecoder: /** @type {any} */ (StringDecoder) };
