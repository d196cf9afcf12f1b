// Between Node's streams and the web's: https://nodejs.org/api/webstreams.html#nodejs-streams-interoperability
'use strict';

const { checkObject, invalidType } = require('./_errors');
const { Duplex } = require('./_streams_duplex');
const { finished } = require('./_streams_finished');
const { tearDown } = require('./_streams_lifetime');
const { Readable } = require('./_streams_readable');
const { errors, ignore } = require('./_streams_shared');
const status = require('./_streams_status');
const { Writable } = require('./_streams_writable');
const { Buffer } = require('./buffer');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */
/** @typedef {import('./_streams_shared').Options} Options */

const { ended, fail, isDisturbed, state: stateOf } = host.webStreams();
const WebReadable = host.web('ReadableStream');
const WebWritable = host.web('WritableStream');

/** The web has no premature close. @param {any} error */
function asAbort(error) {
  if (error?.code !== 'ERR_STREAM_PREMATURE_CLOSE') return error;
  return errors.aborted(/** @type {any} */ ({ reason: error }));
}

/** @param {object} stream @param {Callback} report @returns {() => void} */
function watch(stream, report) {
  ended(stream).then(() => host.nextTick(report, undefined), (error) => host.nextTick(report, error));
  return ignore;
}

/** @param {AnyStream} stream @param {Options} [options] @returns {ReadableStream} */
function readableToWeb(stream, options = {}) {
  if (typeof stream?._readableState !== 'object') throw invalidType('streamReadable', 'an stream.Readable', stream);
  checkObject(options, 'options');
  const isBytes = options.type === 'bytes';
  const { readableObjectMode: objectMode, readableHighWaterMark: highWaterMark } = stream;
  const size = objectMode || isBytes ? undefined : (/** @type {any} */ chunk) => chunk.byteLength ?? chunk.length;
  /** @type {any} */
  let controller;
  let cancelled = false;
  const web = new WebReadable({
    type: isBytes ? 'bytes' : undefined,
    start(/** @type {unknown} */ given) {
      controller = given;
    },
    pull() {
      stream.resume();
    },
    cancel(/** @type {unknown} */ reason) {
      cancelled = true;
      tearDown(stream, reason);
    },
  }, options.strategy ?? { highWaterMark, size });
  const unwatch = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
    unwatch();
    stream.on('error', ignore);
    if (error) controller.error(asAbort(error));
    else if (!cancelled) controller.close();
  });
  stream.pause();
  stream.on('data', (/** @type {any} */ chunk) => {
    if (cancelled) return;
    controller.enqueue(!objectMode && chunk instanceof Buffer ? new Uint8Array(/** @type {any} */ (chunk)) : chunk);
    if (controller.desiredSize <= 0) stream.pause();
  });
  return web;
}

/** @param {AnyStream} stream @returns {WritableStream} */
function writableToWeb(stream) {
  if (!status.hasWriteSide(stream)) throw invalidType('streamWritable', 'an stream.Writable', stream);
  if (!status.isWritable(stream)) {
    const closed = new WebWritable();
    closed.close();
    return closed;
  }
  /** @type {any} */
  let controller;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let drain;
  /** @type {PromiseWithResolvers<void> | undefined} */
  let closing;
  const unwatch = finished(stream, (/** @type {unknown} */ reason) => {
    const error = asAbort(reason);
    unwatch();
    stream.on('error', ignore);
    if (error) drain?.reject(error);
    if (error) closing?.reject(error);
    if (error || !closing) controller.error(error ?? errors.aborted());
    else closing.resolve();
  });
  stream.on('drain', () => drain?.resolve());
  return new WebWritable({
    start(/** @type {unknown} */ given) {
      controller = given;
    },
    write(/** @type {unknown} */ chunk) {
      const bytes = chunk instanceof ArrayBuffer && !stream.writableObjectMode ? new Uint8Array(chunk) : chunk;
      if (!stream.writableNeedDrain && stream.write(bytes)) return undefined;
      drain = Promise.withResolvers();
      if (!stream.writableNeedDrain) drain.resolve();
      return drain.promise.finally(() => {
        drain = undefined;
      });
    },
    abort: (/** @type {unknown} */ reason) => tearDown(stream, reason),
    close() {
      if (stream.writableEnded) return undefined;
      closing = Promise.withResolvers();
      stream.end();
      return closing.promise;
    },
  }, { highWaterMark: stream.writableHighWaterMark });
}

/** A Node stream's hold on a web stream's reader or writer. */
class Lock {
  over = false;

  /** @param {any} holder @param {'cancel' | 'abort'} stop */
  constructor(holder, stop) {
    this.holder = holder;
    this.stop = stop;
  }

  /** @param {AnyStream} stream fails when the web stream does @param {() => void} closed */
  follow(stream, closed) {
    this.holder.closed.then(() => {
      this.over = true;
      closed();
    }, (/** @type {unknown} */ error) => {
      this.over = true;
      tearDown(stream, error);
    });
  }

  /** @param {unknown} error @returns {Promise<void>} */
  release(error) {
    return this.stop === 'abort' && !error ? this.holder.close() : this.holder[this.stop](error);
  }
}

/** What a callback throws must not become a rejection. @param {Callback} callback @param {unknown} error */
function callOutsidePromise(callback, error) {
  try {
    callback(error);
  } catch (thrown) {
    host.nextTick(() => {
      throw thrown;
    });
  }
}

/**
 * @param {any} Class
 * @param {{readable?: ReadableStream, writable?: WritableStream}} sides
 * @param {Options} options
 * @returns {AnyStream}
 */
function fromWeb(Class, { readable, writable }, options) {
  checkObject(options, 'options');
  const { allowHalfOpen = false, decodeStrings, encoding, highWaterMark, objectMode, signal } = options;
  const writing = writable && new Lock(writable.getWriter(), 'abort');
  const reading = readable && new Lock(readable.getReader(), 'cancel');
  /** @param {Callback} callback @param {() => Promise<unknown>} write */
  const whenReady = (callback, write) => {
    const failed = (/** @type {unknown} */ error) => callOutsidePromise(callback, error);
    writing?.holder.ready.then(() => write().then(() => failed(undefined), failed), failed);
  };
  const stream = new Class({
    allowHalfOpen, decodeStrings, encoding, highWaterMark, objectMode, signal,
    read() {
      reading?.holder.read().then((/** @type {ReadableStreamReadResult<unknown>} */ { done, value }) => {
        stream.push(done ? null : value);
      }, (/** @type {unknown} */ error) => tearDown(stream, error));
    },
    /** @param {unknown} chunk @param {string} _encoding @param {Callback} callback */
    write(chunk, _encoding, callback) {
      whenReady(callback, () => writing?.holder.write(chunk));
    },
    /** @param {{chunk: unknown}[]} writes @param {Callback} callback */
    writev(writes, callback) {
      whenReady(callback, () => Promise.all(writes.map(({ chunk }) => writing?.holder.write(chunk))));
    },
    /** @param {Callback} callback */
    final(callback) {
      const done = (/** @type {unknown} */ error) => callOutsidePromise(callback, error);
      if (!writing?.over) writing?.holder.close().then(done, done);
    },
    /** @param {unknown} error @param {Callback} callback */
    destroy(error, callback) {
      const done = () => callOutsidePromise(callback, error);
      const releases = [writing, reading].flatMap((lock) => lock && !lock.over ? [lock.release(error)] : []);
      if (releases.length === 0) done();
      else (writing && reading ? Promise.all(releases) : releases[0]).then(done, done);
    },
  });
  writing?.follow(stream, () => stream.writableEnded || tearDown(stream, errors.prematureClose()));
  reading?.follow(stream, ignore);
  return stream;
}

/** @param {any} value @param {string} name @param {Function} Class */
function expect(value, name, Class) {
  if (!(value instanceof Class)) throw invalidType(name, `an instance of ${Class.name}`, value);
  return /** @type {any} */ (value);
}

/** @param {unknown} stream @param {Options} [options] */
function readableFromWeb(stream, options = {}) {
  return fromWeb(Readable, { readable: expect(stream, 'readableStream', WebReadable) }, options);
}

/** @param {unknown} stream @param {Options} [options] */
function writableFromWeb(stream, options = {}) {
  return fromWeb(Writable, { writable: expect(stream, 'writableStream', WebWritable) }, options);
}

/** @param {any} pair @param {Options} [options] */
function duplexFromWeb(pair, options = {}) {
  checkObject(pair, 'pair');
  const readable = expect(pair.readable, 'pair.readable', WebReadable);
  return fromWeb(Duplex, { readable, writable: expect(pair.writable, 'pair.writable', WebWritable) }, options);
}

/** @param {AnyStream} stream @param {Options} [options] */
function duplexToWeb(stream, options) {
  if (!stream?._readableState || !stream._writableState) throw invalidType('duplex', 'an stream.Duplex', stream);
  const writable = writableToWeb(stream);
  return { writable, readable: readableToWeb(stream, { type: options?.readableType ?? options?.type }) };
}

module.exports = {
  duplexFromWeb, duplexToWeb, readableFromWeb, readableToWeb, writableFromWeb, writableToWeb,
  fail, isDisturbed, stateOf, watch,
};
