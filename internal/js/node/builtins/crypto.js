// https://nodejs.org/api/crypto.html. The random numbers come from the run's seed, so they are not secret.
'use strict';

const { Buffer } = require('./buffer');
const { checkInteger, checkType, coded, invalidType, outOfRange } = require('./_errors');
const { KeyObject, bytesOf, digestOf, digests, encoded, keyOf, primitives } = require('./_crypto_arguments');
const { Cipheriv, Decipheriv } = require('./_crypto_ciphers');
const { Hash, Hmac, hash } = require('./_crypto_hashes');

/** @typedef {(error: unknown, result?: unknown) => void} Callback */
/** @typedef {(done: (() => void) | undefined, ...args: any[]) => unknown} Job with `done`, it goes to the pool */

const maxInt32 = 2 ** 31 - 1;
/** @type {any} */
const webcrypto = globalThis.crypto ?? host.notModelled("Node 10's crypto");

/** @param {Job} job @param {number} required arguments before the optional ones */
function onPool(job, required) {
  return (/** @type {any[]} */ ...args) => {
    const callback = args.length > required ? args.pop() : undefined;
    checkType(callback, 'callback', 'function');
    const result = job(() => callback(null, result), ...args);
  };
}

/** @param {Job} job */
const atOnce = (job) => (/** @type {unknown[]} */ ...args) => job(undefined, ...args);

/** @type {Job} */
function pbkdf2(done, password, salt, iterations, length, digest) {
  checkType(digest, 'digest', 'string');
  const secret = bytesOf(password, 'password');
  const spice = bytesOf(salt, 'salt');
  checkInteger(iterations, 'iterations', 1, maxInt32);
  checkInteger(length, 'keylen', 0, maxInt32);
  return encoded(primitives.pbkdf2(digestOf(digest), secret, spice, iterations, length, done));
}

/** @type {Job} */
function scrypt(done, password, salt, length, options = {}) {
  const secret = bytesOf(password, 'password');
  const spice = bytesOf(salt, 'salt');
  checkInteger(length, 'keylen', 0, maxInt32);
  const n = options.N || options.cost || 16384;
  const r = options.r || options.blockSize || 8;
  const p = options.p || options.parallelization || 1;
  for (const [name, value] of Object.entries({ N: n, r, p })) checkInteger(value, name, 0, 2 ** 32 - 1);
  const tooLarge = 128 * r * (n + 2 + p) > (options.maxmem || 32 << 20) || n >= 2 ** (16 * r);
  if (tooLarge || n < 2 || !Number.isInteger(Math.log2(n))) {
    const reason = tooLarge ? ': error:030000AC:digital envelope routines::memory limit exceeded' : '';
    throw coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', `Invalid scrypt params${reason}`);
  }
  return encoded(primitives.scrypt(secret, spice, n, r, p, length, done));
}

/** @type {Job} */
function hkdf(done, name, key, salt, info, length) {
  checkType(name, 'digest', 'string');
  checkInteger(length, 'length', 0, maxInt32);
  const digest = digestOf(name);
  if (length > 255 * primitives.hasher(digest).digest().length) {
    throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  }
  return primitives.hkdf(digest, keyOf(key), bytesOf(salt, 'salt'), bytesOf(info, 'info'), length, done).buffer;
}

/** @param {unknown} buffer @param {string} name */
function binaryOf(buffer, name) {
  if (ArrayBuffer.isView(buffer) || buffer instanceof ArrayBuffer) return bytesOf(buffer, name);
  throw invalidType(name, 'an instance of ArrayBuffer, Buffer, TypedArray, or DataView', buffer);
}

/** @param {Uint8Array} bytes */
function fill(bytes) {
  const most = 65536;
  for (let at = 0; at < bytes.length; at += most) webcrypto.getRandomValues(bytes.subarray(at, at + most));
  return bytes;
}

/** @param {Callback | undefined} callback @param {any} buffer @param {number} [count] of its elements */
function randomFill(callback, buffer, offset = 0, count = undefined) {
  const all = binaryOf(buffer, 'buf');
  const unit = buffer.BYTES_PER_ELEMENT ?? 1;
  checkInteger(offset * unit, 'offset', 0, all.length);
  const size = count === undefined ? all.length - offset * unit : count * unit;
  checkInteger(size, 'size', 0, maxInt32);
  if (offset * unit + size > all.length) throw outOfRange('size + offset', `<= ${all.length}`, offset * unit + size);
  const bytes = all.subarray(offset * unit, offset * unit + size);
  const done = callback && (() => {
    fill(bytes);
    callback(null, buffer);
  });
  if (size === 0) done?.(); // at once, as in Node
  else primitives.draw(size, done);
  if (!done) fill(bytes);
  return buffer;
}

/** @param {number} size @param {Callback} [callback] */
function randomBytes(size, callback) {
  checkType(size, 'size', 'number');
  if (!(size >= 0 && size <= maxInt32)) throw outOfRange('size', `>= 0 && <= ${maxInt32}`, size);
  if (callback !== undefined) checkType(callback, 'callback', 'function');
  const buffer = randomFill(callback, Buffer.alloc(Math.floor(size)));
  return callback ? undefined : buffer;
}

/** Node draws the bytes of this many integers at a time, so only some calls make a trip to the pool. */
const integersPerDraw = 1024;
let integersLeft = 0;
/** The calls that wait for a draw. @type {(() => void)[]} */
const waitingForIntegers = [];

/** @param {any[]} args */
function randomInt(...args) {
  const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
  const [min, max] = args[1] === undefined ? [0, args[0]] : args;
  if (!Number.isSafeInteger(min)) throw invalidType('min', 'a safe integer', min);
  if (!Number.isSafeInteger(max)) throw invalidType('max', 'a safe integer', max);
  if (max <= min) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (max - min >= 2 ** 48) throw outOfRange('max - min', `<= ${2 ** 48 - 1}`, max - min);
  if (callback && integersLeft === 0) {
    waitingForIntegers.push(() => randomInt(min, max, callback));
    if (waitingForIntegers.length > 1) return undefined;
    return primitives.draw(6 * integersPerDraw, () => {
      integersLeft = integersPerDraw;
      for (const retry of waitingForIntegers.splice(0)) retry();
    });
  }
  integersLeft = (integersLeft || integersPerDraw) - 1;
  const result = min + Number(webcrypto.getRandomValues(new BigUint64Array(1))[0] % BigInt(max - min));
  return callback ? host.nextTick(callback, undefined, result) : result;
}

/** @param {unknown} a @param {unknown} b */
function timingSafeEqual(a, b) {
  const first = binaryOf(a, 'buf1');
  const second = binaryOf(b, 'buf2');
  if (first.length !== second.length) {
    throw coded(RangeError, 'ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH', 'Input buffers must have the same byte length');
  }
  return Buffer.compare(first, second) === 0;
}

/** Packages try a secret as an asymmetric key first, and count on this error. @param {unknown} key */
function createAsymmetricKey(key) {
  const isText = typeof key === 'string' || key instanceof Uint8Array;
  if (!isText || Buffer.from(key).includes('-----BEGIN')) host.notModelled('asymmetric keys');
  throw Object.assign(new Error('error:1E08010C:DECODER routines::unsupported'), { code: 'ERR_OSSL_UNSUPPORTED' });
}

/** @param {any} Class */
const creator = (Class) => (/** @type {unknown[]} */ ...args) => new Class(...args);

module.exports = {
  Cipheriv, Decipheriv, Hash, Hmac, KeyObject, hash, randomBytes, randomInt, timingSafeEqual, webcrypto,
  createCipheriv: creator(Cipheriv),
  createDecipheriv: creator(Decipheriv),
  createHash: creator(Hash),
  createHmac: creator(Hmac),
  createPrivateKey: createAsymmetricKey,
  createPublicKey: createAsymmetricKey,
  /** @param {unknown} key @param {string} [encoding] */
  createSecretKey: (key, encoding) => new KeyObject(Buffer.from(bytesOf(key, 'key', encoding))),
  getFips: () => 0,
  getHashes: () => [...digests],
  pbkdf2: onPool(pbkdf2, 4),
  pbkdf2Sync: atOnce(pbkdf2),
  pseudoRandomBytes: randomBytes,
  /** @param {unknown} buffer @param {any[]} rest */
  randomFill(buffer, ...rest) {
    const callback = rest.pop();
    checkType(callback, 'callback', 'function');
    randomFill(callback, buffer, ...rest);
  },
  /** @param {[unknown, number?, any?]} args */
  randomFillSync: (...args) => randomFill(undefined, ...args),
  scrypt: onPool(scrypt, 3),
  scryptSync: atOnce(scrypt),
  hkdf: onPool(hkdf, 5),
  hkdfSync: atOnce(hkdf),
  getRandomValues: (/** @type {unknown} */ array) => webcrypto.getRandomValues(array),
  randomUUID: () => webcrypto.randomUUID(),
  subtle: webcrypto.subtle,
};
