// https://nodejs.org/api/stream.html#duplex-and-transform-streams
'use strict';

const { begin } = require('./_streams_lifetime');
const { Readable } = require('./_streams_readable');
const { Stream, adopt, errors, inherit, takeMethods } = require('./_streams_shared');
const { Writable } = require('./_streams_writable');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */
/** @typedef {import('./_streams_shared').Options} Options */

/** @this {AnyStream} @param {Options} [options] @returns {AnyStream} */
function Duplex(options) {
  if (!(this instanceof Duplex)) return Reflect.construct(Duplex, [options]);
  const reading = new Readable.ReadableState(options, this, true);
  const writing = new Writable.WritableState(options, this, true);
  if (options?.readable === false) Object.assign(reading, { readable: false, ended: true, endEmitted: true });
  if (options?.writable === false) {
    Object.assign(writing, { writable: false, ending: true, ended: true, finished: true });
  }
  const allowHalfOpen = options?.allowHalfOpen !== false;
  Object.assign(this, { _readableState: reading, _writableState: writing, allowHalfOpen });
  takeMethods(this, options, ['read', 'write', 'writev', 'destroy', 'final', 'construct']);
  Stream.call(this, options);
  begin(this, options);
  return undefined;
}
inherit(Duplex, Readable);

for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(Writable.prototype))) {
  if (name === 'destroy' || !(name in Duplex.prototype)) Object.defineProperty(Duplex.prototype, name, descriptor);
}

Object.defineProperty(Duplex.prototype, 'destroyed', {
  /** @this {AnyStream} */
  get() {
    return Boolean(this._readableState?.destroyed && this._writableState?.destroyed);
  },
  /** @this {AnyStream} @param {boolean} value */
  set(value) {
    if (!this._readableState || !this._writableState) return;
    this._readableState.destroyed = value;
    this._writableState.destroyed = value;
  },
});

Object.assign(Duplex, {
  /** @param {unknown} body */
  from: (body) => require('./_streams_compose').duplexFrom(body, 'body'),
  /** @param {unknown} pair @param {Options} [options] */
  fromWeb: (pair, options) => require('./_streams_web').duplexFromWeb(pair, options),
  /** @param {AnyStream} stream @param {Options} [options] */
  toWeb: (stream, options) => require('./_streams_web').duplexToWeb(stream, options),
});

/** The callback of a write that waits until its output has been read. */
const held = Symbol('held');

/** @param {AnyStream} stream */
function releaseWrite(stream) {
  const callback = stream[held];
  stream[held] = null;
  callback?.();
}

/** @this {AnyStream} @param {Callback} [callback] */
function flushAndEnd(callback) {
  /** @type {Callback} */
  const flushed = (error, chunk) => {
    if (error) return callback ? callback(error) : this.destroy(error);
    if (chunk !== null && chunk !== undefined) this.push(chunk);
    this.push(null);
    return callback?.();
  };
  if (typeof this._flush === 'function' && !this.destroyed) this._flush(flushed);
  else flushed();
}

/** A subclass with a _final of its own is flushed after that. @this {AnyStream} */
function flushAfterFinal() {
  if (this._final !== flushAndEnd) flushAndEnd.call(this);
}

/** @this {AnyStream} @param {Options} [options] @returns {AnyStream} */
function Transform(options) {
  if (!(this instanceof Transform)) return Reflect.construct(Transform, [options]);
  /** @type {AnyStream} */
  const stream = this;
  // With no room for output, there is none for input either, unless that was asked for.
  if ((options?.highWaterMark ?? options?.readableHighWaterMark) === 0) {
    const writableHighWaterMark = options?.writableHighWaterMark || 0;
    options = { ...options, highWaterMark: null, readableHighWaterMark: 0, writableHighWaterMark };
  }
  Duplex.call(stream, options);
  stream._readableState.sync = false;
  stream[held] = null;
  takeMethods(stream, options, ['transform', 'flush']);
  stream.on('prefinish', flushAfterFinal);
  return undefined;
}
inherit(Transform, Duplex);

adopt(Transform.prototype, class extends Stream {
  _transform() {
    throw errors.unimplemented('_transform');
  }

  /** @this {AnyStream} @param {unknown} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    const { _readableState: reading, _writableState: writing } = this;
    const before = reading.length;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, /** @type {unknown} */ output) => {
      if (error) {
        callback(error);
        return;
      }
      if (output !== null && output !== undefined) this.push(output);
      if (reading.ended) host.nextTick(callback);
      else if (writing.ended || reading.length === before || reading.length < reading.highWaterMark) callback();
      else this[held] = callback;
    });
  }

  _read() {
    releaseWrite(this);
  }
});
Object.assign(Transform.prototype, { _final: flushAndEnd });

/** @this {AnyStream} @param {Options} [options] @returns {AnyStream} */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return Reflect.construct(PassThrough, [options]);
  Transform.call(this, options);
  return undefined;
}
inherit(PassThrough, Transform);

/** @param {unknown} chunk @param {string} _encoding @param {Callback} callback */
PassThrough.prototype._transform = function _transform(chunk, _encoding, callback) {
  callback(null, chunk);
};

/** https://nodejs.org/api/stream.html#streamduplexpairoptions @param {Options} [options] @returns {AnyStream[]} */
function duplexPair(options) {
  /** @type {AnyStream[]} */
  const ends = [0, 1].map(() => Reflect.construct(Duplex, [options]));
  ends.forEach((end, index) => {
    const other = ends[1 - index];
    end._read = () => releaseWrite(end);
    end._write = (/** @type {any} */ chunk, /** @type {string} */ _encoding, /** @type {Callback} */ callback) => {
      if (chunk.length === 0) {
        host.nextTick(callback);
        return;
      }
      other.push(chunk);
      other[held] = callback;
    };
    end._final = (/** @type {Callback} */ callback) => {
      other.on('end', callback);
      other.push(null);
    };
  });
  return ends;
}

module.exports = /** @type {Record<'Duplex' | 'PassThrough' | 'Transform' | 'duplexPair', any>} */ ({
  Duplex, PassThrough, Transform, duplexPair,
});
