// The writing side of a stream: one write at a time, the queue behind it, and the steps from end() to finish.
// https://nodejs.org/api/stream.html#buffering
'use strict';

const { fail } = require('./_streams_lifetime');
const { Side, asBuffer, checkRecordedInNode10, errors, ignore } = require('./_streams_shared');
const { Buffer } = require('./buffer');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */
/** @typedef {{chunk: any, encoding: string, callback: Callback}} Write */

/** A stream's _writableState. */
class WritableState extends Side {
  /** @type {Write[]} */
  buffered = [];
  corked = 0;
  writing = false;
  needDrain = false;
  ending = false;
  finalCalled = false;
  prefinished = false;
  finished = false;
  /** How many callbacks must still run before finish. */
  pendingcb = 0;
  /** The size of the write that is under way. */
  writelen = 0;
  /** @type {Callback} */
  #writeCallback = ignore;
  /**
   * Writes that completed at once share a tick if they share a callback.
   * @type {{callback: Callback, count: number} | null}
   */
  #batch = null;
  /** @type {Callback[]} */
  #endCallbacks = [];
  #flushing = false;
  #stream;

  /** @param {import('./_streams_shared').Options | undefined} options @param {AnyStream} stream */
  constructor(options, stream, isDuplex = false) {
    super(options, isDuplex && 'writable');
    this.#stream = stream;
    this.decodeStrings = options?.decodeStrings !== false;
    /** @type {Callback} */
    this.onwrite = (error) => this.#written(error);
  }

  getBuffer() {
    return this.buffered.slice();
  }

  get bufferedRequestCount() {
    return this.buffered.length;
  }

  start() {
    this.flush();
    this.#finishIfDone(false);
  }

  /** @param {any} chunk @param {any} encoding @param {Callback} callback @returns {boolean | Error} */
  write(chunk, encoding, callback) {
    if (host.old) checkRecordedInNode10(this.#stream);
    if (chunk === null) throw errors.nullValue();
    if (!this.objectMode) {
      if (!encoding) encoding = this.defaultEncoding;
      else if (encoding !== 'buffer' && !Buffer.isEncoding(encoding)) throw errors.unknownEncoding(encoding);
      if (typeof chunk !== 'string') {
        if (!ArrayBuffer.isView(chunk)) throw errors.notBytes(chunk);
        chunk = asBuffer(chunk);
        encoding = 'buffer';
      } else if (this.decodeStrings) {
        chunk = Buffer.from(chunk, encoding);
        encoding = 'buffer';
      }
    }
    if (this.ending || this.destroyed) {
      const error = this.ending ? errors.writeAfterEnd() : errors.destroyed('write');
      host.nextTick(callback, error);
      fail(this.#stream, error, true);
      return error;
    }
    const size = this.objectMode ? 1 : chunk.length;
    this.pendingcb++;
    this.length += size;
    if (this.writing || this.corked || this.errored || !this.constructed) {
      this.buffered.push({ chunk, encoding, callback });
    } else {
      this.#begin(size, callback);
      this.#stream._write(chunk, encoding, this.onwrite);
      this.sync = false;
    }
    const hasRoom = this.length < this.highWaterMark || this.length === 0;
    if (!hasRoom) this.needDrain = true;
    return hasRoom && !this.errored && !this.destroyed;
  }

  /** @param {number} size @param {Callback} callback */
  #begin(size, callback) {
    this.writelen = size;
    this.#writeCallback = callback;
    this.writing = true;
    this.sync = true;
  }

  /** Starts the writes that wait, if nothing holds them back. */
  flush() {
    if (this.writing || this.corked || this.#flushing || this.destroyed || !this.constructed) return;
    this.#flushing = true;
    if (this.buffered.length > 1 && this.#stream._writev) {
      this.#writeAll();
    } else {
      while (this.buffered.length > 0 && !this.writing) this.#writeNext();
    }
    this.#flushing = false;
  }

  #writeNext() {
    const { chunk, encoding, callback } = /** @type {Write} */ (this.buffered.shift());
    this.#begin(this.objectMode ? 1 : chunk.length, callback);
    if (this.destroyed) this.onwrite(errors.destroyed('write'));
    else this.#stream._write(chunk, encoding, this.onwrite);
    this.sync = false;
  }

  #writeAll() {
    const writes = this.buffered;
    const callbacks = writes.map((write) => write.callback).filter((callback) => callback !== ignore);
    this.buffered = [];
    this.pendingcb -= writes.length - 1;
    this.#begin(this.length, callbacks.length ? (error) => callbacks.forEach((callback) => callback(error)) : ignore);
    const allBuffers = writes.every((write) => write.encoding === 'buffer');
    this.#stream._writev(Object.assign(writes, { allBuffers }), this.onwrite);
    this.sync = false;
  }

  /** @param {unknown} error */
  #written(error) {
    if (!this.writing) {
      fail(this.#stream, errors.calledTwice());
      return;
    }
    const { sync } = this;
    const callback = this.#writeCallback;
    this.writing = false;
    this.length -= this.writelen;
    this.writelen = 0;
    if (error) {
      this.errored ||= error;
      if (this.#stream._readableState) this.#stream._readableState.errored ||= error;
      if (sync) host.nextTick(() => this.#reportFailure(error, callback));
      else this.#reportFailure(error, callback);
      return;
    }
    if (this.buffered.length > 0) this.flush();
    if (sync) this.#reportSoon(callback);
    else this.#report(callback, 1);
  }

  /** @param {Callback} callback */
  #reportSoon(callback) {
    if (this.#batch?.callback === callback && callback !== ignore) {
      this.#batch.count++;
      return;
    }
    // A write that nobody waits for takes no tick, except in object mode.
    const matters = callback !== ignore || this.objectMode || (this.needDrain && this.length === 0);
    if (!matters || (callback === ignore && this.#batch)) {
      this.pendingcb--;
      if (this.ending) this.#finishIfDone(true);
      return;
    }
    const batch = { callback, count: 1 };
    this.#batch = batch;
    host.nextTick(() => {
      if (callback !== ignore || this.#batch?.callback === ignore) this.#batch = null;
      this.#report(callback, batch.count);
    });
  }

  /** @param {Callback} callback @param {number} count */
  #report(callback, count) {
    if (this.needDrain && this.length === 0 && !this.ending && !this.destroyed) {
      this.needDrain = false;
      this.#stream.emit('drain');
    }
    for (let i = 0; i < count; i++) {
      this.pendingcb--;
      callback(null);
    }
    if (this.destroyed) this.abandon();
    if (this.ending) this.#finishIfDone(true);
  }

  /** @param {unknown} error @param {Callback} callback */
  #reportFailure(error, callback) {
    this.pendingcb--;
    callback(error);
    this.abandon();
    fail(this.#stream, error);
  }

  hasWaiters() {
    return this.buffered.length > 0 || this.#endCallbacks.length > 0;
  }

  /** Tells those who wait that their turn will not come. */
  abandon() {
    if (this.writing) return;
    for (const { chunk, callback } of this.buffered.splice(0)) {
      this.length -= this.objectMode ? 1 : chunk.length;
      callback(this.errored ?? errors.destroyed('write'));
    }
    for (const callback of this.#endCallbacks.splice(0)) callback(this.errored ?? errors.destroyed('end'));
  }

  /** @param {Error | undefined} refusal of the last chunk @param {Callback | undefined} callback */
  end(refusal, callback) {
    if (host.old) checkRecordedInNode10(this.#stream);
    if (this.corked) {
      this.corked = 1;
      this.#stream.uncork();
    }
    let error = refusal;
    if (!error && !this.ending && !this.errored) {
      this.ending = true;
      this.#finishIfDone(true);
      this.ended = true;
    } else if (!error && callback && (this.finished || this.destroyed)) {
      error = this.finished ? errors.alreadyFinished() : errors.destroyed('end');
    }
    if (!callback) return;
    if (error || this.errored || this.finished) host.nextTick(callback, error ?? this.errored);
    else this.#endCallbacks.push(callback);
  }

  #isDone() {
    if (!this.ending || this.finished || this.writing || this.length > 0 || this.buffered.length > 0) return false;
    return this.constructed && !this.destroyed && !this.errored && !this.errorEmitted && !this.closeEmitted;
  }

  /** @param {boolean} onTick */
  #finishIfDone(onTick) {
    if (!this.#isDone()) return;
    if (!this.prefinished && !this.finalCalled) this.#finalise();
    if (this.pendingcb !== 0) return;
    if (onTick) {
      this.pendingcb++;
      host.nextTick(() => {
        if (this.#isDone()) this.#finish();
        else this.pendingcb--;
      });
    } else if (this.#isDone()) {
      this.pendingcb++;
      this.#finish();
    }
  }

  #finalise() {
    const stream = this.#stream;
    this.finalCalled = true;
    if (typeof stream._final !== 'function') {
      this.prefinished = true;
      stream.emit('prefinish');
      return;
    }
    this.sync = true;
    this.pendingcb++;
    /** @type {Callback} */
    const done = (error) => this.#finalised(error);
    try {
      stream._final(done);
    } catch (error) {
      done(error);
    }
    this.sync = false;
  }

  /** @param {unknown} error */
  #finalised(error) {
    if (this.prefinished) {
      fail(this.#stream, error ?? errors.calledTwice());
      return;
    }
    this.pendingcb--;
    if (error) {
      for (const callback of this.#endCallbacks.splice(0)) callback(error);
      fail(this.#stream, error, this.sync);
    } else if (this.#isDone()) {
      this.prefinished = true;
      this.#stream.emit('prefinish');
      this.pendingcb++;
      host.nextTick(() => this.#finish());
    }
  }

  #finish() {
    const stream = this.#stream;
    this.pendingcb--;
    this.finished = true;
    for (const callback of this.#endCallbacks.splice(0)) callback(null);
    stream.emit('finish');
    const reading = stream._readableState;
    if (this.autoDestroy && (!reading || (reading.autoDestroy && (reading.endEmitted || reading.readable === false)))) {
      stream.destroy();
    }
  }
}

module.exports = { WritableState };
