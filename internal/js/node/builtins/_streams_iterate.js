// From streams to iterators and back.
// https://nodejs.org/api/stream.html#streams-compatibility-with-async-generators-and-async-iterators
'use strict';

const { invalidType } = require('./_errors');
const { finished } = require('./_streams_finished');
const { join, tearDown } = require('./_streams_lifetime');
const { errors, ignore } = require('./_streams_shared');
const { Buffer } = require('./buffer');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */
/** @typedef {import('./_streams_shared').Options} Options */

/** @param {AnyStream} stream @param {boolean} keep whether leaving the loop early spares the stream */
async function* chunksOf(stream, keep) {
  /** @type {(value?: unknown) => void} */
  let wake = ignore;
  let over = false;
  /** @type {unknown} */
  let failure;
  const readable = () => wake();
  stream.on('readable', readable);
  const unwatch = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
    over = true;
    failure = error;
    wake();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (failure) throw failure;
      else if (over) return;
      else await new Promise((resolve) => {
        wake = resolve;
      });
    }
  } catch (error) {
    over = true;
    failure = join(failure, error);
    throw failure;
  } finally {
    if ((failure || !keep) && (!over || stream._readableState.autoDestroy)) {
      tearDown(stream, null);
    } else {
      stream.off('readable', readable);
      unwatch();
    }
  }
}

/** @param {AnyStream} stream @param {Options} [options] @returns {AsyncGenerator<any>} */
function iterate(stream, options) {
  const { Readable } = require('./_streams_readable');
  if (typeof stream.read !== 'function') stream = Readable.wrap(stream, { objectMode: true });
  return Object.assign(chunksOf(stream, options?.destroyOnReturn === false), { stream });
}

/** @param {any} value */
const isThenable = (value) => typeof value?.then === 'function';

/** Lets an iterator clean up. @param {any} iterator @param {unknown} error */
async function close(iterator, error) {
  if (error !== undefined && error !== null && typeof iterator.throw === 'function') {
    const { value, done } = await iterator.throw(error);
    await value;
    if (done) return;
  }
  if (typeof iterator.return === 'function') await (await iterator.return()).value;
}

/**
 * https://nodejs.org/api/stream.html#streamreadablefromiterable-options
 * @param {any} Class of the stream to make
 * @param {any} iterable
 * @param {Options} [options]
 * @returns {AnyStream}
 */
function from(Class, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    const whole = new Class({ objectMode: true, ...options });
    whole._read = () => {
      whole.push(iterable);
      whole.push(null);
    };
    return whole;
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) throw invalidType('iterable', 'an instance of Iterable', iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });
  let pulling = false;

  async function pull() {
    pulling = true;
    try {
      for (let hasRoom = true; hasRoom;) {
        const step = isAsync ? await iterator.next() : iterator.next();
        if (step.done) {
          stream.push(null);
          return;
        }
        const value = !isAsync && isThenable(step.value) ? await step.value : step.value;
        if (value === null) throw errors.nullValue();
        hasRoom = stream.push(value);
      }
      pulling = false;
    } catch (error) {
      stream.destroy(error);
    }
  }
  stream._read = () => {
    if (!pulling) pull();
  };
  const destroyFirst = stream._destroy;
  stream._destroy = (/** @type {unknown} */ reason, /** @type {Callback} */ callback) => {
    destroyFirst.call(stream, reason, (/** @type {unknown} */ own) => {
      const error = own || reason;
      const done = (/** @type {unknown} */ other) => host.nextTick(callback, other || error);
      close(iterator, error).then(done, done);
    });
  };
  return stream;
}

module.exports = { from, isThenable, iterate };
