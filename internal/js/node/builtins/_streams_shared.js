// What every kind of stream builds on: https://nodejs.org/api/stream.html
'use strict';

const { checkInteger, coded, invalidType, invalidValue } = require('./_errors');
const { Buffer } = require('./buffer');
const EventEmitter = require('./events');

/** @typedef {any} AnyStream Packages bring stream classes of their own, so a stream is known only by its members. */
/** @typedef {(error?: any, value?: any) => void} Callback */
/** @typedef {Record<string, any>} Options */

/** @param {string} code @param {string} message */
const failure = (code, message) => () => coded(Error, code, message);

const errors = {
  calledTwice: failure('ERR_MULTIPLE_CALLBACK', 'Callback called multiple times'),
  cannotPipe: failure('ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'),
  prematureClose: failure('ERR_STREAM_PREMATURE_CLOSE', 'Premature close'),
  pushAfterEnd: failure('ERR_STREAM_PUSH_AFTER_EOF', 'stream.push() after EOF'),
  unableToPipe: failure('ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream'),
  unshiftAfterEnd: failure('ERR_STREAM_UNSHIFT_AFTER_END_EVENT', 'stream.unshift() after end event'),
  writeAfterEnd: failure('ERR_STREAM_WRITE_AFTER_END', 'write after end'),
  alreadyFinished: failure('ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'),
  nullValue: () => coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream'),
  /** @param {string} method */
  destroyed: (method) => coded(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${method} after a stream was destroyed`),
  /** @param {string} method */
  unimplemented: (method) => coded(Error, 'ERR_METHOD_NOT_IMPLEMENTED', `The ${method}() method is not implemented`),
  /** @param {unknown} encoding */
  unknownEncoding: (encoding) => coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${encoding}`),
  /** @param {unknown} chunk */
  notBytes: (chunk) => invalidType('chunk', 'of type string or an instance of Buffer, TypedArray, or DataView', chunk),
  /** @param {string} name */
  missing: (name) => coded(TypeError, 'ERR_MISSING_ARGS', `The "${name}" argument must be specified`),
  /** @param {AbortSignal} [signal] the cause, if there is one */
  aborted(signal) {
    const error = new Error('The operation was aborted', signal && { cause: signal.reason });
    return Object.assign(Object.setPrototypeOf(error, require('./_errors').AbortError.prototype), {
      code: 'ABORT_ERR', name: 'AbortError',
    });
  },
};

const defaultMarks = { bytes: host.old ? 16 * 1024 : 64 * 1024, objects: 16 };

/** @param {boolean} objectMode */
function getDefaultHighWaterMark(objectMode) {
  return objectMode ? defaultMarks.objects : defaultMarks.bytes;
}

/** @param {boolean} objectMode @param {number} value */
function setDefaultHighWaterMark(objectMode, value) {
  checkInteger(value, 'value', 0);
  defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
}

/** The state that reading and writing both have. Packages read these fields, so they have Node's names. */
class Side {
  /** @param {Options | undefined} options @param {'readable' | 'writable' | false} half which half of a Duplex */
  constructor(options, half) {
    this.objectMode = Boolean(options?.objectMode || (half && options?.[`${half}ObjectMode`]));
    const markName = half && (options?.highWaterMark ?? null) === null ? `${half}HighWaterMark` : 'highWaterMark';
    /** @type {number} */
    this.highWaterMark = options?.[markName] ?? getDefaultHighWaterMark(this.objectMode);
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0) {
      throw invalidValue(`options.${markName}`, this.highWaterMark);
    }
    /** @type {any} */
    this.defaultEncoding = options?.defaultEncoding ?? 'utf8';
    if (this.defaultEncoding !== 'utf8' && !Buffer.isEncoding(this.defaultEncoding)) {
      throw errors.unknownEncoding(this.defaultEncoding);
    }
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    this.length = 0;
    /** Whether the stream's own _read or _write is on the stack, or has never been called. */
    this.sync = true;
    this.constructed = true;
    this.ended = false;
    this.destroyed = false;
    /** @type {any} */
    this.errored = null;
    this.errorEmitted = false;
    this.closed = false;
    this.closeEmitted = false;
  }
}

/** @param {ArrayBufferView} view @returns {any} a Buffer over the same memory */
function asBuffer(view) {
  if (view instanceof Buffer) return view;
  return Buffer.from(/** @type {any} */ (view.buffer), view.byteOffset, view.byteLength);
}

/**
 * Gives a prototype the members of a class. Old code calls the constructors without new, and copies the methods with
 * for-in, and a class allows neither.
 * @param {object} prototype
 * @param {{prototype: object}} Members
 */
function adopt(prototype, Members) {
  const descriptors = Object.getOwnPropertyDescriptors(Members.prototype);
  for (const name of Reflect.ownKeys(descriptors)) {
    const descriptor = Reflect.get(descriptors, name);
    if (name !== 'constructor') Object.defineProperty(prototype, name, { ...descriptor, enumerable: !descriptor.get });
  }
}

/** @param {Function} Child @param {Function} Parent */
function inherit(Child, Parent) {
  Object.setPrototypeOf(Child, Parent);
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
}

/**
 * Takes the methods that a constructor was given.
 * @param {AnyStream} stream
 * @param {any} options
 * @param {string[]} names
 */
function takeMethods(stream, options, names) {
  if (!options) return;
  for (const name of names) {
    if (typeof options[name] === 'function') stream[`_${name}`] = options[name];
  }
}

/** @this {AnyStream} @param {Options} [options] */
function Stream(options) {
  Reflect.apply(EventEmitter, this, [options]);
}
inherit(Stream, EventEmitter);

/** @this {AnyStream} @param {AnyStream} destination @param {Options} [options] */
Stream.prototype.pipe = function pipe(destination, options) {
  return require('./_streams_pipe').pipeOldStyle(this, destination, options);
};

/** @param {Callback} callback @returns {Callback} */
function firstCallOnly(callback) {
  let called = false;
  /** @this {unknown} */
  return function (...args) {
    if (called) return;
    called = true;
    callback.apply(this, args);
  };
}

/** @param {AbortSignal} signal @param {() => void} listener @returns {() => void} stops listening */
function whenAborted(signal, listener) {
  signal.addEventListener('abort', listener, { once: true });
  return () => signal.removeEventListener('abort', listener);
}

function ignore() {}

/** Node 10's streams have another order, which is recorded only for sockets and output. @param {AnyStream} stream */
function checkRecordedInNode10(stream) {
  if (!stream._isStdio && typeof stream.connect !== 'function') host.notModelled('the streams of Node 10');
}

module.exports = {
  Side, Stream: /** @type {any} */ (Stream), errors, getDefaultHighWaterMark, setDefaultHighWaterMark,
  adopt, asBuffer, checkRecordedInNode10, firstCallOnly, ignore, inherit, takeMethods, whenAborted,
};
