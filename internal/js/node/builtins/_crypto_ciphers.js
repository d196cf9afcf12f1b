// AES in CBC, CTR and GCM mode: https://nodejs.org/api/crypto.html#class-cipheriv
'use strict';

const { Buffer } = require('./buffer');
const { Transform } = /** @type {any} */ (require('./stream'));
const { StringDecoder } = require('./string_decoder');
const { checkType, coded } = require('./_errors');
const { bytesOf, dataOf, keyOf, primitives } = require('./_crypto_arguments');

/** @typedef {(error?: unknown, chunk?: unknown) => void} Callback */
/** @typedef {{authTagLength?: number}} CipherOptions */

const blockSize = 16;

/** @param {string} method */
const invalidState = (method) => coded(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state for operation ${method}`);

/** @param {string} code @param {string} number @param {string} reason */
const openSslError = (code, number, reason) =>
  Object.assign(new Error(`error:${number}:Provider routines::${reason}`), { reason, code });

class Ciphering extends Transform {
  #state;
  #mode;
  #decrypts;
  #tagLength;
  #pads = true;
  #ended = false;
  /** Input that does not yet fill a block, or that may be the padding. */
  #held = Buffer.alloc(0);
  #additional = Buffer.alloc(0);
  /** @type {Uint8Array | undefined} */
  #tag;
  /** @type {any} */
  #decoder;

  /**
   * @param {boolean} decrypts @param {string} name @param {unknown} key @param {unknown} iv
   * @param {CipherOptions} [options]
   */
  constructor(decrypts, name, key, iv, options) {
    super(options);
    checkType(name, 'cipher', 'string');
    const match = /^aes-?(128|192|256)(?:-(cbc|ctr|gcm))?$/.exec(name.toLowerCase());
    const [, bits, mode = 'cbc'] = match ?? host.notModelled(`the cipher ${name}`);
    const secret = keyOf(key);
    const vector = iv === null ? new Uint8Array() : bytesOf(iv, 'iv');
    if (mode === 'gcm' ? !vector.length : vector.length !== blockSize) {
      throw coded(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
    }
    if (secret.length * 8 !== Number(bits)) throw coded(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
    this.#state = primitives.cipher(mode, secret, vector, decrypts);
    this.#mode = mode;
    this.#decrypts = decrypts;
    this.#tagLength = options?.authTagLength ?? blockSize;
  }

  /** @param {Uint8Array} bytes @param {string | undefined} encoding */
  #output(bytes, encoding) {
    if (!encoding || encoding === 'buffer') return Buffer.from(bytes);
    this.#decoder ??= new StringDecoder(encoding);
    return this.#decoder[this.#ended ? 'end' : 'write'](Buffer.from(bytes));
  }

  /** @param {unknown} data @param {string} [inputEncoding] @param {string} [outputEncoding] */
  update(data, inputEncoding, outputEncoding) {
    if (this.#ended) throw new Error('Trying to add data in unsupported state');
    const input = Buffer.concat([this.#held, dataOf(data, inputEncoding)]);
    let held = this.#mode === 'cbc' ? input.length % blockSize : 0;
    if (this.#mode === 'cbc' && this.#decrypts && this.#pads) held ||= Math.min(input.length, blockSize);
    this.#held = input.subarray(input.length - held);
    return this.#output(this.#state.update(input.subarray(0, input.length - held)), outputEncoding);
  }

  /** @param {string} [encoding] */
  final(encoding) {
    if (this.#ended) throw coded(Error, 'ERR_CRYPTO_INVALID_STATE', 'Invalid state');
    this.#ended = true;
    if (this.#mode === 'gcm') this.#authenticate();
    return this.#output(this.#mode === 'cbc' ? this.#lastBlock() : new Uint8Array(), encoding);
  }

  #authenticate() {
    const tag = Buffer.from(this.#state.tag(this.#additional));
    if (!this.#decrypts) this.#tag = tag.subarray(0, this.#tagLength);
    if (!this.#tag?.length || !tag.subarray(0, this.#tag.length).equals(this.#tag)) {
      throw new Error('Unsupported state or unable to authenticate data');
    }
  }

  /** https://www.rfc-editor.org/rfc/rfc5652#section-6.3 */
  #lastBlock() {
    const missing = blockSize - this.#held.length;
    if (this.#pads && !this.#decrypts) {
      return this.#state.update(Buffer.concat([this.#held, Buffer.alloc(missing, missing)]));
    }
    if (this.#held.length !== (this.#pads ? blockSize : 0)) {
      throw openSslError('ERR_OSSL_WRONG_FINAL_BLOCK_LENGTH', '1C80006B', 'wrong final block length');
    }
    const block = this.#state.update(this.#held);
    if (!this.#pads) return block;
    const padding = block[blockSize - 1];
    if (padding < 1 || padding > blockSize || block.subarray(-padding).some((byte) => byte !== padding)) {
      throw openSslError('ERR_OSSL_BAD_DECRYPT', '1C800064', 'bad decrypt');
    }
    return block.subarray(0, -padding);
  }

  setAutoPadding(pads = true) {
    if (this.#ended) throw invalidState('setAutoPadding');
    this.#pads = Boolean(pads);
    return this;
  }

  /** @param {unknown} data @param {{encoding?: string}} [options] */
  setAAD(data, options) {
    if (this.#mode !== 'gcm' || this.#ended) throw invalidState('setAAD');
    this.#additional = Buffer.concat([this.#additional, bytesOf(data, 'aadbuf', options?.encoding)]);
    return this;
  }

  getAuthTag() {
    if (!this.#tag || this.#decrypts) throw invalidState('getAuthTag');
    return Buffer.from(this.#tag);
  }

  /** @param {unknown} tag @param {string} [encoding] */
  setAuthTag(tag, encoding) {
    if (this.#mode !== 'gcm' || !this.#decrypts || this.#tag || this.#ended) throw invalidState('setAuthTag');
    this.#tag = Buffer.from(bytesOf(tag, 'buffer', encoding));
    return this;
  }

  /** @param {unknown} chunk @param {string} encoding @param {Callback} callback */
  _transform(chunk, encoding, callback) {
    callback(null, this.update(chunk, encoding));
  }

  /** @param {Callback} callback */
  _flush(callback) {
    let last;
    try {
      last = this.final();
    } catch (error) {
      callback(error);
      return;
    }
    callback(null, last);
  }
}

/** @typedef {[name: string, key: unknown, iv: unknown, options?: CipherOptions]} CipherArguments */

class Cipheriv extends Ciphering {
  /** @param {CipherArguments} args */
  constructor(...args) {
    super(false, ...args);
  }
}

class Decipheriv extends Ciphering {
  /** @param {CipherArguments} args */
  constructor(...args) {
    super(true, ...args);
  }
}

module.exports = { Cipheriv, Decipheriv };
