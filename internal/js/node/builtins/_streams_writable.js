// https://nodejs.org/api/stream.html#class-streamwritable
'use strict';

const lifetime = require('./_streams_lifetime');
const { Stream, adopt, errors, ignore, inherit, takeMethods } = require('./_streams_shared');
const { WritableState } = require('./_streams_writing');
const { Buffer } = require('./buffer');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */
/** @typedef {import('./_streams_shared').Options} Options */

/** @this {AnyStream} @param {Options} [options] @returns {AnyStream} */
function Writable(options) {
  if (!(this instanceof Writable)) return Reflect.construct(Writable, [options]);
  /** @type {AnyStream} */ (this)._writableState = new WritableState(options, this);
  takeMethods(this, options, ['write', 'writev', 'destroy', 'final', 'construct']);
  Stream.call(this, options);
  lifetime.begin(this, options);
  return undefined;
}
inherit(Writable, Stream);

// A Duplex inherits from Readable, and is a Writable all the same.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @this {Function} @param {any} object */
  value(object) {
    if (Function.prototype[Symbol.hasInstance].call(this, object)) return true;
    return this === Writable && object?._writableState instanceof WritableState;
  },
});

class Members extends Stream {
  /** @param {unknown} chunk @param {any} [encoding] @param {any} [callback] */
  write(chunk, encoding, callback) {
    if (typeof encoding === 'function') return this._writableState.write(chunk, null, encoding) === true;
    return this._writableState.write(chunk, encoding, typeof callback === 'function' ? callback : ignore) === true;
  }

  /** @param {any} [chunk] @param {any} [encoding] @param {any} [callback] */
  end(chunk, encoding, callback) {
    if (typeof chunk === 'function') [chunk, encoding, callback] = [null, null, chunk];
    else if (typeof encoding === 'function') [encoding, callback] = [null, encoding];
    const state = this._writableState;
    const result = chunk === null || chunk === undefined || state.write(chunk, encoding, ignore);
    state.end(result instanceof Error ? result : undefined, typeof callback === 'function' ? callback : undefined);
    return this;
  }

  cork() {
    this._writableState.corked++;
  }

  uncork() {
    const state = this._writableState;
    if (!state.corked) return;
    state.corked--;
    state.flush();
  }

  /** @param {any} encoding */
  setDefaultEncoding(encoding) {
    if (!Buffer.isEncoding(encoding)) throw errors.unknownEncoding(encoding);
    this._writableState.defaultEncoding = encoding.toLowerCase();
    return this;
  }

  /** @param {unknown} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    if (!this._writev) throw errors.unimplemented('_write');
    this._writev([{ chunk, encoding }], callback);
  }

  pipe() {
    lifetime.fail(this, errors.cannotPipe());
  }

  /** @param {unknown} [error] @param {Callback} [callback] */
  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && state.hasWaiters()) host.nextTick(() => state.abandon());
    lifetime.destroy(this, error, callback);
    return this;
  }

  /** @param {unknown} error @param {Callback} callback */
  _destroy(error, callback) {
    callback(error);
  }

  _undestroy() {
    lifetime.revive(this);
  }

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  }

  async [Symbol.asyncDispose]() {
    await lifetime.dispose(this, this.destroyed || this.writableFinished ? null : errors.aborted());
  }

  get writable() {
    const state = this._writableState;
    return Boolean(state) && state.writable !== false && !state.destroyed && !state.errored && !state.ending;
  }

  set writable(value) {
    if (this._writableState) this._writableState.writable = Boolean(value);
  }

  get writableAborted() {
    const state = this._writableState;
    return Boolean(state.writable !== false && (state.destroyed || state.errored) && !state.finished);
  }

  get writableNeedDrain() {
    const state = this._writableState;
    return Boolean(state) && state.needDrain && !state.destroyed && !state.ending;
  }

  get writableBuffer() {
    return this._writableState?.getBuffer();
  }

  get destroyed() {
    return this._writableState?.destroyed ?? false;
  }

  set destroyed(value) {
    if (this._writableState) this._writableState.destroyed = value;
  }
}
adopt(Writable.prototype, Members);
Object.assign(Writable.prototype, { _writev: null });

const mirrored = {
  writableCorked: 'corked', writableEnded: 'ending', writableFinished: 'finished', writableLength: 'length',
  writableHighWaterMark: 'highWaterMark', writableObjectMode: 'objectMode', closed: 'closed', errored: 'errored',
};
for (const [name, field] of Object.entries(mirrored)) {
  Object.defineProperty(Writable.prototype, name, {
    get() {
      return this._writableState?.[field];
    },
  });
}

Object.assign(Writable, {
  WritableState,
  /** @param {unknown} stream @param {Options} [options] */
  fromWeb: (stream, options) => require('./_streams_web').writableFromWeb(stream, options),
  /** @param {AnyStream} stream */
  toWeb: (stream) => require('./_streams_web').writableToWeb(stream),
});

module.exports = { Writable: /** @type {any} */ (Writable) };
