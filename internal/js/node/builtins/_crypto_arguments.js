// How crypto reads its arguments, keys among them: https://nodejs.org/api/crypto.html#class-keyobject
'use strict';

const { Buffer } = require('./buffer');
const { coded, invalidType } = require('./_errors');

const primitives = host.crypto();
const digests = primitives.digests();

/** @type {WeakMap<object, Uint8Array>} */
const secrets = new WeakMap();

class KeyObject {
  /** @param {Uint8Array} secret */
  constructor(secret) {
    secrets.set(this, secret);
  }

  get type() {
    return 'secret';
  }

  get symmetricKeySize() {
    return keyOf(this).length;
  }

  /** @param {{format?: string}} [options] */
  export(options) {
    const secret = Buffer.from(keyOf(this));
    return options?.format === 'jwk' ? { kty: 'oct', k: secret.toString('base64url') } : secret;
  }

  /** @param {KeyObject} other */
  equals(other) {
    return Buffer.from(keyOf(this)).equals(keyOf(other));
  }

  get [Symbol.toStringTag]() {
    return 'KeyObject';
  }
}

/** @param {unknown} data @param {string} name @param {string} [encoding] @returns {Uint8Array} */
function bytesOf(data, name, encoding, types = 'ArrayBuffer, Buffer, TypedArray, or DataView') {
  if (typeof data === 'string') return Buffer.from(data, Buffer.isEncoding(encoding) ? encoding : 'utf8');
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer && types.includes('ArrayBuffer')) return new Uint8Array(data);
  throw invalidType(name, `of type string or an instance of ${types}`, data);
}

/** @param {unknown} data @param {string} [encoding] */
const dataOf = (data, encoding) => bytesOf(data, 'data', encoding, 'Buffer, TypedArray, or DataView');

/** @param {any} key @param {string} [encoding] @returns {Uint8Array} */
function keyOf(key, encoding) {
  const types = 'ArrayBuffer, Buffer, TypedArray, DataView, KeyObject, or CryptoKey';
  return secrets.get(key) ?? bytesOf(key, 'key', encoding, types);
}

/** @param {Uint8Array} bytes which it takes over @param {string} [encoding] */
function encoded(bytes, encoding) {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return Buffer.isEncoding(encoding) ? buffer.toString(encoding) : buffer;
}

/** @param {string} name @returns {string | undefined} the usual name of a hash function, if Node has it */
function findDigest(name) {
  const usual = name.toLowerCase().replace(/^(rsa|ssl3)-|withrsaencryption$/, '').replace(/^sha2?-/, 'sha');
  if (digests.includes(usual.replace('/', '-'))) return usual.replace('/', '-');
  if (/^(blake2[bs]|ripemd|rmd160|shake|sm3|md5-sha1|id-rsassa)/.test(usual)) host.notModelled(`the hash ${name}`);
  return undefined;
}

/** @param {string} name */
function digestOf(name) {
  const digest = findDigest(name);
  if (!digest) throw coded(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
  return digest;
}

module.exports = { KeyObject, bytesOf, dataOf, digestOf, digests, encoded, findDigest, keyOf, primitives };
