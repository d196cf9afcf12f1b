// The everyday part of https://nodejs.org/api/buffer.html
'use strict';

/** @param {Uint8Array} bytes @returns {string} */
const latin1 = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
const web = host.web('NodeWebGlobals').prototype;

/** @type {Record<string, {encode(text: string): ArrayLike<number>, decode(bytes: Uint8Array): string}>} */
const encodings = {
  utf8: { encode: (text) => new (host.web('TextEncoder'))().encode(text), decode: (bytes) => new (host.web('TextDecoder'))('utf-8', { ignoreBOM: true }).decode(bytes) },
  latin1: { encode: (text) => Array.from(text, (c) => c.charCodeAt(0)), decode: latin1 },
  hex: { encode: (text) => (text.match(/../g) ?? []).map((pair) => parseInt(pair, 16)), decode: (bytes) => Array.from(bytes, (b) => b.toString(16).padStart(2, '0')).join('') },
  base64: { encode: (text) => encodings.latin1.encode(web.atob.call(null, text)), decode: (bytes) => web.btoa.call(null, latin1(bytes)) },
};

/** @param {string} [name] */
function encoding(name) {
  const found = encodings[(name ?? 'utf8').toLowerCase().replace('-', '').replace(/ascii|binary/, 'latin1')];
  if (!found) throw Object.assign(new TypeError(`Unknown encoding: ${name}`), { code: 'ERR_UNKNOWN_ENCODING' });
  return found;
}

class Buffer extends Uint8Array {
  /** @param {string | ArrayLike<number> | ArrayBuffer} data @param {string} [name] */
  static from(data, name) { return new Buffer(typeof data === 'string' ? encoding(name).encode(data) : data); }
  /** @param {number} size */
  static alloc(size, fill = 0) { return new Buffer(size).fill(fill); }
  static isBuffer(value) { return value instanceof Buffer; }
  static byteLength(data, name) { return Buffer.from(data, name).length; }
  /** @param {Uint8Array[]} parts */
  static concat(parts) {
    const all = new Buffer(parts.reduce((length, part) => length + part.length, 0));
    parts.reduce((at, part) => { all.set(part, at); return at + part.length; }, 0);
    return all;
  }

  toString(name, start, end) { return encoding(name).decode(this.subarray(start, end)); }
  toJSON() { return { type: 'Buffer', data: [...this] }; }
  slice(start, end) { return this.subarray(start, end); }
  equals(other) { return this.length === other.length && this.every((byte, i) => byte === other[i]); }
  [Symbol.for('nodejs.util.inspect.custom')]() {
    const rest = this.length > 50 ? ` ... ${this.length - 50} more byte${this.length > 51 ? 's' : ''}` : '';
    return `<Buffer ${this.toString('hex', 0, 50).replace(/..(?=.)/g, '$& ')}${rest}>`;
  }
}

module.exports = { Buffer };
