// The reading side of a stream: its buffer, and when it asks for more and tells its listeners.
// https://nodejs.org/api/stream.html#two-reading-modes
'use strict';

const { outOfRange } = require('./_errors');
const { fail } = require('./_streams_lifetime');
const { Side, asBuffer, checkRecordedInNode10, errors } = require('./_streams_shared');
const { Buffer } = require('./buffer');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */

const LARGEST_READ = 2 ** 30;

/** A stream's _readableState. */
class ReadableState extends Side {
  /** @type {any[]} */
  buffer = [];
  /** @type {AnyStream[]} */
  pipes = [];
  /** @type {boolean | null} null until something consumes the stream */
  flowing = null;
  paused = false;
  reading = false;
  endEmitted = false;
  dataEmitted = false;
  needReadable = false;
  emittedReadable = false;
  readableListening = false;
  resumeScheduled = false;
  readingMore = false;
  /** @type {Set<AnyStream> | null} the destinations that are full */
  awaitDrainWriters = null;
  /** @type {any} */
  decoder = null;
  /** @type {any} */
  encoding = null;
  #stream;

  /** @param {import('./_streams_shared').Options | undefined} options @param {AnyStream} stream */
  constructor(options, stream, isDuplex = false) {
    super(options, isDuplex && 'readable');
    this.#stream = stream;
    if (options?.encoding) this.decodeAs(options.encoding);
  }

  get pipesCount() {
    return this.pipes.length;
  }

  /** @param {string} encoding */
  decodeAs(encoding) {
    this.decoder = new (require('./string_decoder').StringDecoder)(encoding);
    this.encoding = this.decoder.encoding;
    const text = this.buffer.map((chunk) => this.decoder.write(chunk)).join('');
    this.buffer = text ? [text] : [];
    this.length = text.length;
  }

  start() {
    if (this.needReadable) this.readAhead();
  }

  hasRoom() {
    return !this.ended && (this.length < this.highWaterMark || this.length === 0);
  }

  /** @param {any} chunk @param {any} encoding @returns {boolean} */
  push(chunk, encoding) {
    if (chunk === null) return this.#pushEnd();
    let decoded = this.objectMode && Boolean(encoding);
    if (!this.objectMode) {
      if (typeof chunk === 'string') {
        encoding ||= this.defaultEncoding;
        decoded = encoding === this.encoding;
        if (!decoded) chunk = Buffer.from(chunk, encoding);
      } else if (ArrayBuffer.isView(chunk)) {
        chunk = asBuffer(chunk);
      } else if (chunk !== undefined) {
        return this.#refuse(errors.notBytes(chunk));
      }
      if (!chunk?.length) return this.#pushNothing();
    }
    if (this.ended) return this.#refuse(errors.pushAfterEnd());
    if (this.destroyed || this.errored) return false;
    this.reading = false;
    if (this.decoder && !decoded) {
      chunk = this.decoder.write(chunk);
      if (!chunk && !this.objectMode) return this.#pushNothing();
    }
    return this.#accept(chunk, 'push');
  }

  /** @param {any} chunk @param {any} encoding @returns {boolean} */
  unshift(chunk, encoding) {
    if (chunk === null) return this.#pushEnd();
    if (!this.objectMode) {
      if (typeof chunk === 'string') {
        encoding ||= this.defaultEncoding;
        if (encoding !== this.encoding) {
          chunk = Buffer.from(chunk, encoding);
          if (this.encoding) chunk = chunk.toString(this.encoding);
        }
      } else if (ArrayBuffer.isView(chunk)) {
        chunk = asBuffer(chunk);
      } else if (chunk !== undefined) {
        return this.#refuse(errors.notBytes(chunk));
      }
      if (!chunk?.length) return this.hasRoom();
    }
    if (this.endEmitted) return this.#refuse(errors.unshiftAfterEnd());
    if (this.destroyed || this.errored) return false;
    return this.#accept(chunk, 'unshift');
  }

  /** @param {Error} error */
  #refuse(error) {
    fail(this.#stream, error);
    return false;
  }

  #pushNothing() {
    this.reading = false;
    this.readAhead();
    return this.hasRoom();
  }

  #pushEnd() {
    this.reading = false;
    if (this.ended) return false;
    const rest = this.decoder?.end();
    if (rest) {
      this.buffer.push(rest);
      this.length += this.objectMode ? 1 : rest.length;
    }
    this.ended = true;
    if (this.sync) {
      this.announceSoon();
    } else {
      this.needReadable = false;
      this.emittedReadable = true;
      this.#announce();
    }
    return false;
  }

  /**
   * A chunk that comes later than its _read bypasses an empty buffer.
   * @param {any} chunk
   * @param {'push' | 'unshift'} where
   */
  #accept(chunk, where) {
    if (this.flowing && this.length === 0 && !this.sync && this.#stream._events.data) {
      this.awaitDrainWriters?.clear();
      this.dataEmitted = true;
      this.#stream.emit('data', chunk);
    } else {
      this.length += this.objectMode ? 1 : chunk.length;
      this.buffer[where](chunk);
      if (this.needReadable) this.announceSoon();
    }
    this.readAhead();
    return this.hasRoom();
  }

  /** Emits readable on the next tick, unless that is under way. */
  announceSoon() {
    this.needReadable = false;
    if (this.emittedReadable) return;
    this.emittedReadable = true;
    host.nextTick(() => this.#announce());
  }

  #announce() {
    if (!this.destroyed && !this.errored && (this.length || this.ended)) {
      this.#stream.emit('readable');
      this.emittedReadable = false;
    }
    if (!this.flowing && !this.ended && this.length <= this.highWaterMark) this.needReadable = true;
    this.flow();
  }

  flow() {
    while (this.flowing) {
      if (this.#stream.read() === null) return;
    }
  }

  /** Fills the buffer from the next tick on, for as long as _read answers at once. */
  readAhead() {
    if (this.readingMore || this.reading || !this.constructed) return;
    this.readingMore = true;
    host.nextTick(() => {
      while (!this.ended && !this.reading && (this.length < this.highWaterMark || (this.flowing && !this.length))) {
        const before = this.length;
        this.#stream.read(0);
        if (this.length === before) break;
      }
      this.readingMore = false;
    });
  }

  resume() {
    if (this.destroyed) return;
    if (!this.flowing) {
      this.flowing = !this.readableListening;
      if (!this.resumeScheduled) {
        this.resumeScheduled = true;
        host.nextTick(() => this.#startFlow());
      }
    }
    this.paused = false;
  }

  #startFlow() {
    if (!this.reading) this.#stream.read(0);
    this.resumeScheduled = false;
    this.#stream.emit('resume');
    this.flow();
    if (this.flowing && !this.reading) this.#stream.read(0);
  }

  /** @param {number} size NaN for whatever there is @returns {number} how much of that a read can have now */
  #available(size) {
    if (size <= 0 || (this.length === 0 && this.ended)) return 0;
    if (this.objectMode) return 1;
    if (Number.isNaN(size)) return this.flowing && this.length ? this.buffer[0].length : this.length;
    if (size <= this.length) return size;
    return this.ended ? this.length : 0;
  }

  /** @param {number} size NaN for whatever there is @returns {any} */
  read(size) {
    if (host.old) checkRecordedInNode10(this.#stream);
    if (size > this.highWaterMark) {
      if (size > LARGEST_READ) throw outOfRange('size', '<= 1GiB', size);
      this.highWaterMark = 2 ** (32 - Math.clz32(size - 1));
    }
    if (size !== 0) this.emittedReadable = false;
    if (size === 0 && this.needReadable && (this.ended || this.length >= Math.max(this.highWaterMark, 1))) {
      if (this.ended && this.length === 0) this.#endSoon();
      else this.announceSoon();
      return null;
    }
    let amount = this.#available(size);
    if (amount === 0 && this.ended) {
      if (this.length === 0) this.#endSoon();
      return null;
    }
    const runsLow = this.needReadable || this.length === 0 || this.length - amount < this.highWaterMark;
    if (runsLow && !this.ended && !this.reading && !this.destroyed && !this.errored && this.constructed) {
      this.#askForMore();
      if (!this.reading) amount = this.#available(size);
    }
    return this.#handOut(amount, size);
  }

  #askForMore() {
    this.reading = true;
    this.sync = true;
    if (this.length === 0) this.needReadable = true;
    try {
      this.#stream._read(this.highWaterMark);
    } catch (error) {
      fail(this.#stream, error);
    }
    this.sync = false;
  }

  /** @param {number} amount @param {number} asked */
  #handOut(amount, asked) {
    const chunk = amount > 0 && this.length > 0 ? this.#take(amount) : null;
    if (chunk === null) {
      if (this.length <= this.highWaterMark) this.needReadable = true;
    } else {
      this.length -= amount;
      this.awaitDrainWriters?.clear();
    }
    if (this.length === 0) {
      if (!this.ended) this.needReadable = true;
      else if (asked !== (chunk === null ? 0 : amount)) this.#endSoon();
    }
    if (chunk !== null && !this.errorEmitted && !this.closeEmitted) {
      this.dataEmitted = true;
      this.#stream.emit('data', chunk);
    }
    return chunk;
  }

  /** @param {number} amount at most the length @returns {any} */
  #take(amount) {
    const { buffer } = this;
    if (this.objectMode || buffer[0].length === amount) return buffer.shift();
    let whole = 0;
    let left = amount;
    while (whole < buffer.length && buffer[whole].length <= left) left -= buffer[whole++].length;
    const pieces = buffer.splice(0, whole);
    if (left > 0) {
      pieces.push(buffer[0].slice(0, left));
      buffer[0] = buffer[0].slice(left);
    }
    if (this.decoder) return pieces.join('');
    return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces, amount);
  }

  #endSoon() {
    if (this.endEmitted) return;
    this.ended = true;
    host.nextTick(() => this.#end());
  }

  #end() {
    if (this.errored || this.closeEmitted || this.endEmitted || this.length > 0) return;
    const stream = this.#stream;
    this.endEmitted = true;
    stream.emit('end');
    const writing = stream._writableState;
    const isWritten = !writing || (writing.autoDestroy && (writing.finished || writing.writable === false));
    if (stream.writable && stream.allowHalfOpen === false) {
      host.nextTick(() => {
        if (stream.writable && !stream.writableEnded && !stream.destroyed) stream.end();
      });
    } else if (this.autoDestroy && isWritten) {
      stream.destroy();
    }
  }
}

module.exports = { ReadableState };
