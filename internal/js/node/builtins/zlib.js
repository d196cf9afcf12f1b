// https://nodejs.org/api/zlib.html
'use strict';

const { Buffer } = require('./buffer');
const { Transform, finished } = /** @type {any} */ (require('./stream'));
const { checkInteger, checkType, coded, invalidType, outOfRange } = require('./_errors');
const constants = require('./_zlib_constants');

/** @typedef {(error?: unknown, result?: unknown) => void} Callback */
/** @typedef {Pick<CodecSettings, 'format' | 'compresses'>} Kind */

const primitives = host.zlib();
const noBytes = new Uint8Array();

/** The key of a stream's {@link Engine}. */
const engineOf = Symbol('engine');

/** The empty chunks that stand for a flush in a stream's queue, with its kind. @type {WeakMap<object, number>} */
const flushes = new WeakMap();

/** @type {Record<string | number, string | number>} */
const codes = {};
for (const [name, number] of Object.entries(constants)) {
  if (!/^Z_(OK|STREAM_END|NEED_DICT|ERRNO|\w+_ERROR)$/.test(name)) continue;
  codes[name] = number;
  codes[number] = name;
}

/** @param {any} options @param {string} name @param {number} least @param {number} most @param {number} usual */
function numberOf(options, name, least, most, usual) {
  const value = options[name];
  if (value === undefined || Number.isNaN(value)) return usual;
  checkType(value, `options.${name}`, 'number');
  const range = most === Infinity ? `>= ${least}` : `>= ${least} and <= ${most}`;
  if (value < least || value > most) throw outOfRange(`options.${name}`, range, value);
  return value;
}

/** The options that only tune deflate are checked, and then change nothing. @param {Kind} kind @param {any} options */
function settingsOf(kind, options) {
  if (kind.format === 'brotli') {
    const params = options.params ?? {};
    const level = params[constants.BROTLI_PARAM_QUALITY] ?? constants.BROTLI_DEFAULT_QUALITY;
    if (options.dictionary) host.notModelled("Brotli's dictionaries");
    return { ...kind, level, window: params[constants.BROTLI_PARAM_LGWIN] ?? constants.BROTLI_DEFAULT_WINDOW };
  }
  if (kind.compresses || options.windowBits) numberOf(options, 'windowBits', kind.format === 'gzip' ? 9 : 8, 15, 15);
  numberOf(options, 'memLevel', 1, 9, 8);
  numberOf(options, 'strategy', 0, 4, 0);
  const { dictionary } = options;
  if (dictionary !== undefined && !ArrayBuffer.isView(dictionary) && !(dictionary instanceof ArrayBuffer)) {
    throw invalidType('options.dictionary', 'an instance of Buffer, TypedArray, DataView, or ArrayBuffer', dictionary);
  }
  return { ...kind, level: numberOf(options, 'level', -1, 9, -1), dictionary };
}

/** A codec that fills one buffer of output after another. A trip ends where a buffer does. */
class Engine {
  /** @param {Kind} kind @param {any} options */
  constructor(kind, options) {
    const isBrotli = kind.format === 'brotli';
    this.finish = isBrotli ? constants.BROTLI_OPERATION_FINISH : constants.Z_FINISH;
    this.fullFlush = isBrotli ? constants.BROTLI_OPERATION_FLUSH : constants.Z_FULL_FLUSH;
    this.chunkSize = numberOf(options, 'chunkSize', constants.Z_MIN_CHUNK, Infinity, constants.Z_DEFAULT_CHUNK);
    this.usualFlush = numberOf(options, 'flush', 0, isBrotli ? 3 : 5, 0);
    this.lastFlush = numberOf(options, 'finishFlush', 0, isBrotli ? 3 : 5, this.finish);
    this.maxOutputLength = numberOf(options, 'maxOutputLength', 1, Number.MAX_SAFE_INTEGER, Infinity);
    this.settings = settingsOf(kind, options);
    this.codec = primitives.codec(this.settings);
    this.room = this.chunkSize;
    /** The step that waits for a reader. @type {(() => void) | undefined} */
    this.paused = undefined;
  }

  /** @param {Uint8Array} input @param {number} flush @param {() => void} [callback] */
  step(input, flush, callback) {
    const kind = flush === this.finish ? 2 : Math.min(flush, 1);
    const { output, unused, code, message } = this.codec(input, kind, this.room, callback);
    const hasMore = output.length === this.room;
    this.room = this.room - output.length || this.chunkSize;
    const error = code && Object.assign(new Error(message), { errno: codes[code], code });
    return { output: Buffer.from(output.buffer), unused, hasMore, error };
  }

  /** Takes all the steps for one input. @param {Uint8Array} input @param {number} flush */
  drain(input, flush) {
    const chunks = [];
    let length = 0;
    for (let step = this.step(input, flush); ; step = this.step(noBytes, flush)) {
      length += step.output.length;
      const error = step.error ?? this.excess(length);
      if (error) throw error;
      chunks.push(step.output);
      if (!step.hasMore) return { buffer: Buffer.concat(chunks), used: input.length - step.unused };
    }
  }

  /** @param {number} length of all output */
  excess(length) {
    if (length <= this.maxOutputLength) return undefined;
    const message = `Cannot create a Buffer larger than ${this.maxOutputLength} bytes`;
    return coded(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
  }
}

/** @param {any} stream @param {Uint8Array} input @param {number} flush @param {Callback} done */
function convert(stream, input, flush, done) {
  /** @type {Engine} */
  const engine = stream[engineOf];
  const step = engine.step(input, flush, () => {
    if (stream.destroyed) return done();
    if (step.error) return stream.destroy(step.error);
    stream.bytesWritten += input.length - step.unused;
    const isWanted = !step.output.length || stream.push(step.output);
    if (stream.destroyed || !step.hasMore) {
      if (step.unused) stream.push(null);
      return done();
    }
    engine.paused = () => convert(stream, noBytes, flush, done);
    return isWanted && resume(engine);
  });
}

/** @param {Engine} engine */
function resume(engine) {
  const { paused } = engine;
  engine.paused = undefined;
  paused?.();
}

const usePrivately = () => host.notModelled('the private handle of a zlib stream');

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {Uint8Array} chunk @param {string} _encoding @param {Callback} callback */
  _transform(chunk, _encoding, callback) {
    const engine = this[engineOf];
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    convert(this, chunk, isLast ? engine.lastFlush : flushes.get(chunk) ?? engine.usualFlush, callback);
  },

  /** @param {Callback} callback */
  _flush(callback) {
    this._transform(noBytes, '', callback);
  },

  /** With this, 'finish' does not wait for the last trip. @param {Callback} callback */
  _final(callback) {
    callback();
  },

  /** @param {number} size */
  _read(size) {
    resume(this[engineOf]);
    Transform.prototype._read.call(this, size);
  },

  /** @param {number | Callback} [kind] @param {Callback} [callback] */
  flush(kind, callback) {
    if (typeof kind === 'function') callback = kind;
    if (this.writableFinished) {
      if (callback) host.nextTick(callback);
    } else if (this.writableEnded) {
      if (callback) this.once('end', callback);
    } else {
      const marker = Buffer.alloc(0);
      flushes.set(marker, typeof kind === 'number' ? kind : this[engineOf].fullFlush);
      this.write(marker, callback);
    }
  },

  /** @param {Callback} [callback] */
  close(callback) {
    if (callback) finished(this, callback);
    this.destroy();
  },

  reset() {
    this[engineOf].codec = primitives.codec(this[engineOf].settings);
  },

  /** Node keeps this and `_handle` for packages. @param {Uint8Array} chunk @param {number} flush */
  _processChunk(chunk, flush, /** @type {unknown} */ callback) {
    if (callback) usePrivately();
    const { buffer, used } = this[engineOf].drain(chunk, flush);
    this.bytesWritten = used;
    return buffer;
  },

  params: () => host.notModelled('changing the level of a zlib stream'),
};

/** @param {string} name @param {Kind} kind @returns {any} a constructor that also works as a function */
function streamClass(name, kind) {
  /** @this {any} @param {any} [options] @returns {any} */
  function Stream(options) {
    if (!(this instanceof Transform)) return Reflect.construct(Stream, [options]);
    if (host.old) host.notModelled("Node 10's zlib streams");
    Object.assign(this, { [engineOf]: new Engine(kind, options ?? {}), bytesWritten: 0 });
    this._handle = { close() {}, write: usePrivately, writeSync: usePrivately };
    const plain = { encoding: undefined, objectMode: false, writableObjectMode: false, flush: undefined };
    Reflect.apply(Transform, this, [{ ...options, ...plain }]);
    return this;
  }
  Object.setPrototypeOf(Stream, Transform);
  Object.setPrototypeOf(Stream.prototype, Transform.prototype);
  Object.assign(Stream.prototype, methods);
  return Object.defineProperty(Stream, 'name', { value: name });
}

/** @param {unknown} data @returns {Uint8Array | undefined} */
function bytesOf(data) {
  if (typeof data === 'string' || data instanceof ArrayBuffer) return Buffer.from(/** @type {any} */ (data));
  return ArrayBuffer.isView(data) ? Buffer.from(data.buffer, data.byteOffset, data.byteLength) : undefined;
}

/** @param {any} stream @param {unknown} data @param {any} options @param {Callback} callback */
function convertLater(stream, data, options, callback) {
  checkType(callback, 'callback', 'function');
  /** @type {Uint8Array[]} */
  const chunks = [];
  let length = 0;
  const succeed = () => {
    const buffer = Buffer.concat(chunks);
    stream.close();
    callback(null, options?.info ? { buffer, engine: stream } : buffer);
  };
  stream.on('data', (/** @type {Uint8Array} */ chunk) => {
    chunks.push(chunk);
    length += chunk.length;
    const error = stream[engineOf].excess(length);
    if (error) stream.destroy(error);
  });
  stream.on('error', (/** @type {unknown} */ error) => {
    stream.off('end', succeed);
    callback(error);
  });
  stream.on('end', succeed);
  stream.end(typeof data === 'string' ? data : bytesOf(data) ?? data);
}

/** @param {Kind} kind @param {unknown} data @param {any} options */
function convertNow(kind, data, options) {
  const engine = new Engine(kind, options);
  const input = bytesOf(data);
  if (!input) {
    throw invalidType('buffer', 'of type string or an instance of Buffer, TypedArray, DataView, or ArrayBuffer', data);
  }
  const { buffer, used } = engine.drain(input, engine.lastFlush);
  return options.info ? { buffer, engine: { bytesWritten: used } } : buffer;
}

/** @type {Record<string, any>} */
const zlib = {
  constants,
  codes: Object.freeze(codes),

  /** @param {unknown} data */
  crc32(data, value = 0) {
    const bytes = data instanceof ArrayBuffer ? undefined : bytesOf(data);
    if (!bytes) throw invalidType('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
    checkInteger(value, 'value', 0, 2 ** 32 - 1);
    return primitives.crc32(bytes, value);
  },
};

/** @type {[name: string, format: Kind['format'], compresses: boolean][]} */
const kinds = [
  ['Deflate', 'deflate', true], ['Inflate', 'deflate', false], ['Gzip', 'gzip', true], ['Gunzip', 'gzip', false],
  ['DeflateRaw', 'raw', true], ['InflateRaw', 'raw', false], ['Unzip', 'unzip', false],
  ['BrotliCompress', 'brotli', true], ['BrotliDecompress', 'brotli', false],
];
for (const [name, format, compresses] of kinds) {
  const Stream = streamClass(name, { format, compresses });
  const verb = name[0].toLowerCase() + name.slice(1);
  zlib[name] = Stream;
  zlib[`create${name}`] = (/** @type {unknown} */ options) => new Stream(options);
  zlib[`${verb}Sync`] = (/** @type {unknown} */ data, /** @type {unknown} */ options) =>
    convertNow({ format, compresses }, data, options ?? {});
  zlib[verb] = (/** @type {unknown} */ data, /** @type {any[]} */ ...rest) => {
    const [options, callback] = typeof rest[0] === 'function' ? [{}, rest[0]] : rest;
    convertLater(new Stream(options), data, options, callback);
  };
}

// Old packages read the constants from the module itself.
for (const [name, value] of Object.entries(constants)) {
  if (!name.startsWith('BROTLI')) Object.defineProperty(zlib, name, { value });
}

module.exports = zlib;
