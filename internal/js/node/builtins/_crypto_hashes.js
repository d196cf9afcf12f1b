// https://nodejs.org/api/crypto.html#class-hash and #class-hmac
'use strict';

const { Transform } = /** @type {any} */ (require('./stream'));
const { checkType, coded } = require('./_errors');
const { dataOf, digestOf, encoded, findDigest, keyOf, primitives } = require('./_crypto_arguments');

/** @typedef {(error?: unknown, chunk?: unknown) => void} Callback */

const hasher = Symbol('hasher');
const finalized = Symbol('finalized');

class Hashing extends Transform {
  /** @param {Hasher} state @param {object} [options] */
  constructor(state, options) {
    super(options);
    this[hasher] = state;
    this[finalized] = false;
  }

  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    checkUnfinished(this);
    this[hasher].update(dataOf(data, encoding));
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    checkUnfinished(this);
    this[finalized] = true;
    return encoded(this[hasher].digest(), encoding);
  }

  /** @param {unknown} chunk @param {string} encoding @param {Callback} callback */
  _transform(chunk, encoding, callback) {
    this[hasher].update(dataOf(chunk, encoding));
    callback();
  }

  /** @param {Callback} callback */
  _flush(callback) {
    callback(null, encoded(this[hasher].digest()));
  }
}

/** @param {Hashing} hashing */
function checkUnfinished(hashing) {
  if (hashing[finalized]) throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
}

/** @param {string} algorithm */
function newHasher(algorithm) {
  checkType(algorithm, 'algorithm', 'string');
  const digest = findDigest(algorithm);
  if (!digest) throw new Error('Digest method not supported');
  return primitives.hasher(digest);
}

class Hash extends Hashing {
  /** @param {string | Hash} algorithm @param {object} [options] */
  constructor(algorithm, options) {
    super(algorithm instanceof Hash ? algorithm[hasher].copy() : newHasher(algorithm), options);
  }

  /** @param {object} [options] @returns {Hash} */
  copy(options) {
    checkUnfinished(this);
    return new Hash(this, options);
  }
}

class Hmac extends Hashing {
  /** @param {string} algorithm @param {unknown} key @param {{encoding?: string}} [options] */
  constructor(algorithm, key, options) {
    checkType(algorithm, 'hmac', 'string');
    super(primitives.hasher(digestOf(algorithm), keyOf(key, options?.encoding)), options);
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    return this[finalized] ? encoded(new Uint8Array(), encoding) : super.digest(encoding);
  }
}

/** @param {string} algorithm @param {unknown} data @param {string | {outputEncoding?: string}} output */
function hash(algorithm, data, output = 'hex') {
  const state = newHasher(algorithm);
  state.update(dataOf(data));
  return encoded(state.digest(), typeof output === 'string' ? output : output.outputEncoding ?? 'hex');
}

module.exports = { Hash, Hmac, hash };
