// https://nodejs.org/api/stream.html#class-streamreadable
'use strict';

const lifetime = require('./_streams_lifetime');
const { ReadableState } = require('./_streams_reading');
const { Stream, adopt, errors, inherit, takeMethods } = require('./_streams_shared');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */
/** @typedef {import('./_streams_shared').Options} Options */

/** @this {AnyStream} @param {Options} [options] @returns {AnyStream} */
function Readable(options) {
  if (!(this instanceof Readable)) return Reflect.construct(Readable, [options]);
  /** @type {AnyStream} */ (this)._readableState = new ReadableState(options, this);
  takeMethods(this, options, ['read', 'destroy', 'construct']);
  Stream.call(this, options);
  lifetime.begin(this, options);
  return undefined;
}
inherit(Readable, Stream);

/** Chooses the mode anew, after a listener for readable has gone. @param {AnyStream} stream */
function reconsiderMode(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && !state.paused) state.flowing = true;
  else if (stream.listenerCount('data') > 0) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

class Members extends Stream {
  /** @param {any} [size] */
  read(size) {
    if (size === undefined) return this._readableState.read(NaN);
    return this._readableState.read(Number.isInteger(size) ? size : Number.parseInt(size, 10));
  }

  /** @param {unknown} chunk @param {string} [encoding] */
  push(chunk, encoding) {
    return this._readableState.push(chunk, encoding);
  }

  /** @param {unknown} chunk @param {string} [encoding] */
  unshift(chunk, encoding) {
    return this._readableState.unshift(chunk, encoding);
  }

  _read() {
    throw errors.unimplemented('_read');
  }

  /** @param {string} encoding */
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  }

  isPaused() {
    return this._readableState.paused || this._readableState.flowing === false;
  }

  pause() {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit('pause');
    }
    state.paused = true;
    return this;
  }

  resume() {
    this._readableState.resume();
    return this;
  }

  /** @param {string | symbol} type @param {Function} listener */
  on(type, listener) {
    super.on(type, listener);
    const state = this._readableState;
    if (type === 'data') {
      state.readableListening ||= this.listenerCount('readable') > 0;
      if (state.flowing !== false) this.resume();
    } else if (type === 'readable' && !state.endEmitted && !state.readableListening) {
      state.readableListening = true;
      state.needReadable = true;
      state.flowing = false;
      state.emittedReadable = false;
      if (state.length) state.announceSoon();
      else if (!state.reading) host.nextTick(() => this.read(0));
    }
    return this;
  }

  /** @param {string | symbol} type @param {Function} listener */
  removeListener(type, listener) {
    super.removeListener(type, listener);
    if (type === 'readable') host.nextTick(reconsiderMode, this);
    return this;
  }

  /** @param {(string | symbol)[]} types one, or none for all */
  removeAllListeners(...types) {
    super.removeAllListeners(...types);
    if (types[0] === 'readable' || types[0] === undefined) host.nextTick(reconsiderMode, this);
    return this;
  }

  /** @param {AnyStream} destination @param {Options} [options] */
  pipe(destination, options) {
    return require('./_streams_pipe').pipe(this, destination, options);
  }

  /** @param {AnyStream} [destination] */
  unpipe(destination) {
    require('./_streams_pipe').unpipe(this, destination);
    return this;
  }

  /** @param {AnyStream} old */
  wrap(old) {
    require('./_streams_pipe').wrap(this, old);
    return this;
  }

  /** @param {unknown} [error] @param {Callback} [callback] */
  destroy(error, callback) {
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
    await lifetime.dispose(this, this.destroyed || this.readableEnded ? null : errors.aborted());
  }

  [Symbol.asyncIterator]() {
    return require('./_streams_iterate').iterate(this);
  }

  /** @param {Options} [options] */
  iterator(options) {
    if (options !== undefined) require('./_errors').checkObject(options, 'options');
    return require('./_streams_iterate').iterate(this, options);
  }

  get readable() {
    const state = this._readableState;
    return Boolean(state) && state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted;
  }

  set readable(value) {
    if (this._readableState) this._readableState.readable = Boolean(value);
  }

  get readableAborted() {
    const state = this._readableState;
    return Boolean(state.readable !== false && (state.destroyed || state.errored) && !state.endEmitted);
  }

  get readableFlowing() {
    return this._readableState.flowing;
  }

  set readableFlowing(value) {
    if (this._readableState) this._readableState.flowing = value;
  }

  get destroyed() {
    return this._readableState?.destroyed ?? false;
  }

  set destroyed(value) {
    if (this._readableState) this._readableState.destroyed = value;
  }
}
adopt(Readable.prototype, Members);
Object.assign(Readable.prototype, { addListener: Members.prototype.on, off: Members.prototype.removeListener });

const mirrored = {
  readableBuffer: 'buffer', readableDidRead: 'dataEmitted', readableEncoding: 'encoding', readableEnded: 'endEmitted',
  readableHighWaterMark: 'highWaterMark', readableLength: 'length', readableObjectMode: 'objectMode',
  closed: 'closed', errored: 'errored',
};
for (const [name, field] of Object.entries(mirrored)) {
  Object.defineProperty(Readable.prototype, name, {
    get() {
      return this._readableState?.[field];
    },
  });
}

const operators = [
  'compose', 'drop', 'every', 'filter', 'find', 'flatMap', 'forEach', 'map', 'reduce', 'some', 'take', 'toArray',
];
for (const name of operators) {
  /** @this {AnyStream} @param {unknown[]} args */
  const value = function (...args) {
    return Reflect.get(require('./_streams_operators'), name)(this, ...args);
  };
  Object.defineProperty(Readable.prototype, name, { value, writable: true, configurable: true });
}

Object.assign(Readable, {
  ReadableState,
  /** @param {unknown} iterable @param {Options} [options] */
  from: (iterable, options) => require('./_streams_iterate').from(Readable, iterable, options),
  /** @param {unknown} stream @param {Options} [options] */
  fromWeb: (stream, options) => require('./_streams_web').readableFromWeb(stream, options),
  /** @param {AnyStream} stream @param {Options} [options] */
  toWeb: (stream, options) => require('./_streams_web').readableToWeb(stream, options),
  /** @param {AnyStream} old @param {Options} [options] */
  wrap(old, options) {
    /** @param {unknown} error @param {Callback} callback */
    function destroy(error, callback) {
      lifetime.tearDown(old, error);
      callback(error);
    }
    const objectMode = old.readableObjectMode ?? old.objectMode ?? true;
    return Reflect.construct(Readable, [{ objectMode, ...options, destroy }]).wrap(old);
  },
});

module.exports = { Readable: /** @type {any} */ (Readable) };
