// The methods of a Buffer that read and write numbers: https://nodejs.org/api/buffer.html#bufreadbigint64beoffset
'use strict';

const { checkType, coded, outOfRange } = require('./_errors');

/** @type {Record<string, Function>} */
const methods = {};

/** @param {Uint8Array} bytes @param {number} offset @param {number} size */
function checkRoom(bytes, offset, size) {
  if (typeof offset === 'number' && bytes[offset] !== undefined && offset + size <= bytes.length) return;
  checkType(offset, 'offset', 'number');
  if (Math.floor(offset) !== offset) throw outOfRange('offset', 'an integer', offset);
  if (bytes.length < size) {
    throw coded(RangeError, 'ERR_BUFFER_OUT_OF_BOUNDS', 'Attempt to access memory outside buffer bounds');
  }
  throw outOfRange('offset', `>= 0 and <= ${bytes.length - size}`, offset);
}

/** @param {number} size */
function checkSize(size) {
  checkType(size, 'byteLength', 'number');
  if (Math.floor(size) !== size) throw outOfRange('byteLength', 'an integer', size);
  if (size < 1 || size > 6) throw outOfRange('byteLength', '>= 1 and <= 6', size);
  return size;
}

/** @param {number | bigint} value @param {number} size @param {boolean} signed */
function checkValue(value, size, signed) {
  const bits = 8 * size - Number(signed);
  const limit = 2 ** bits;
  const least = signed ? -limit : 0;
  if (!(value < least || (size < 8 ? value > limit - 1 : value >= limit))) return;
  const n = size < 8 ? '' : 'n';
  const power = `2${n} ** ${bits}${n}`;
  const wide = `>= ${signed ? `-(${power})` : `0${n}`} and < ${power}`;
  throw outOfRange('value', size > 4 ? wide : `>= ${least} and <= ${limit - 1}`, value);
}

/** @param {Uint8Array} bytes @param {number} offset @param {number} size @param {boolean} little */
function readUnsigned(bytes, offset, size, little) {
  checkRoom(bytes, offset, size);
  let value = 0;
  for (let i = 0; i < size; i++) value = value * 256 + bytes[offset + (little ? size - 1 - i : i)];
  return value;
}

/** @param {Uint8Array} bytes @param {number} offset @param {number} size @param {boolean} little */
function readSigned(bytes, offset, size, little) {
  const value = readUnsigned(bytes, offset, size, little);
  const range = 256 ** size;
  return value * 2 < range ? value : value - range;
}

/**
 * @param {Uint8Array} bytes
 * @param {number} value
 * @param {number} offset
 * @param {number} size
 * @param {boolean} little
 */
function writeInteger(bytes, value, offset, size, little) {
  checkRoom(bytes, offset, size);
  let rest = Math.trunc(value);
  for (let i = 0; i < size; i++) {
    bytes[offset + (little ? i : size - 1 - i)] = rest;
    rest = Math.floor(rest / 256);
  }
  return offset + size;
}

/** @param {string} type such as UInt16LE @param {Function} read @param {Function} write */
function define(type, read, write) {
  for (const name of [type, type.replace('UInt', 'Uint')]) {
    methods[`read${name}`] = read;
    methods[`write${name}`] = write;
  }
}

/** @param {string} type @param {number} fixed the size, or 0 if it is an argument @param {boolean} little */
function defineInteger(type, fixed, little) {
  const signed = type[0] !== 'U';
  const readInteger = signed ? readSigned : readUnsigned;
  /** @this {Uint8Array} @param {number} size */
  function read(offset = fixed ? 0 : undefined, size = 0) {
    return readInteger(this, /** @type {number} */ (offset), fixed || checkSize(size), little);
  }
  /** @this {Uint8Array} @param {number} value @param {number} size */
  function write(value, offset = fixed ? 0 : undefined, size = 0) {
    checkValue(+value, fixed || checkSize(size), signed);
    return writeInteger(this, +value, /** @type {number} */ (offset), fixed || size, little);
  }
  define(type, read, write);
}

/** @param {string} type @param {string} viewType as a DataView has it @param {number} size @param {boolean} little */
function defineViewed(type, viewType, size, little) {
  const get = Reflect.get(DataView.prototype, `get${viewType}`);
  const set = Reflect.get(DataView.prototype, `set${viewType}`);
  const integer = viewType.startsWith('Big');
  /** @this {Uint8Array} */
  function read(offset = 0) {
    checkRoom(this, offset, size);
    return get.call(new DataView(this.buffer), this.byteOffset + offset, little);
  }
  /** @this {Uint8Array} @param {number | bigint} value */
  function write(value, offset = 0) {
    if (integer) checkValue(value, size, viewType === 'BigInt64');
    checkRoom(this, offset, size);
    set.call(new DataView(this.buffer), this.byteOffset + offset, value, little);
    return offset + size;
  }
  define(type, read, write);
}

for (const type of ['Int', 'UInt']) {
  defineInteger(`${type}8`, 1, false);
}
for (const order of ['LE', 'BE']) {
  const little = order === 'LE';
  for (const type of ['Int', 'UInt']) {
    defineInteger(`${type}${order}`, 0, little);
    defineInteger(`${type}16${order}`, 2, little);
    defineInteger(`${type}32${order}`, 4, little);
  }
  defineViewed(`Float${order}`, 'Float32', 4, little);
  defineViewed(`Double${order}`, 'Float64', 8, little);
  if (host.old) continue;
  defineViewed(`BigInt64${order}`, 'BigInt64', 8, little);
  defineViewed(`BigUInt64${order}`, 'BigUint64', 8, little);
}

for (const size of [2, 4, 8]) {
  /** @this {Uint8Array} */
  methods[`swap${8 * size}`] = function () {
    if (this.length % size) {
      throw coded(RangeError, 'ERR_INVALID_BUFFER_SIZE', `Buffer size must be a multiple of ${8 * size}-bits`);
    }
    for (let at = 0; at < this.length; at += size) this.subarray(at, at + size).reverse();
    return this;
  };
}

module.exports = methods;
