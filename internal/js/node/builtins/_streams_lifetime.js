// How a stream begins, fails and is destroyed. A Duplex has two sides, and they do all three together.
'use strict';

const { errors } = require('./_streams_shared');
const { isDestroyed, isReadable, isRequest, isWritable } = require('./_streams_status');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */

/** @type {WeakMap<object, () => void>} What a destroy() during _construct has left to do. */
const postponed = new WeakMap();

/** @param {AnyStream} stream @param {string} field @returns {any} */
const either = (stream, field) => stream._writableState?.[field] || stream._readableState?.[field];

/** @param {AnyStream} stream @param {string} field @param {unknown} value */
function setBoth(stream, field, value) {
  if (stream._writableState) stream._writableState[field] = value;
  if (stream._readableState) stream._readableState[field] = value;
}

/** Each side keeps its first error. @param {AnyStream} stream @param {unknown} error */
function remember(stream, error) {
  if (!error) return;
  if (stream._writableState) stream._writableState.errored ||= error;
  if (stream._readableState) stream._readableState.errored ||= error;
}

/** @param {AnyStream} stream @param {unknown} error */
function announceError(stream, error) {
  if (either(stream, 'errorEmitted')) return;
  setBoth(stream, 'errorEmitted', true);
  stream.emit('error', error);
}

/** @param {AnyStream} stream @param {unknown} error */
function announceClose(stream, error) {
  if (error) announceError(stream, error);
  setBoth(stream, 'closeEmitted', true);
  if (either(stream, 'emitClose')) stream.emit('close');
}

/** @param {AnyStream} stream @param {unknown} reason @param {Callback} [callback] */
function release(stream, reason, callback) {
  let released = false;
  /** @type {Callback} */
  const done = (error) => {
    if (released) return;
    released = true;
    remember(stream, error);
    setBoth(stream, 'closed', true);
    if (typeof callback === 'function') callback(error);
    host.nextTick(announceClose, stream, error);
  };
  try {
    stream._destroy(reason || null, done);
  } catch (error) {
    done(error);
  }
}

/** @param {AnyStream} stream @param {unknown} [error] @param {Callback} [callback] */
function destroy(stream, error, callback) {
  if (either(stream, 'destroyed')) {
    if (typeof callback === 'function') callback();
    return;
  }
  remember(stream, error);
  setBoth(stream, 'destroyed', true);
  if ((stream._writableState ?? stream._readableState).constructed) release(stream, error, callback);
  else postponed.set(stream, (/** @type {any} */ late = undefined) => release(stream, join(late, error), callback));
}

/** @param {any} later @param {any} earlier @returns {unknown} one error that stands for both */
function join(later, earlier) {
  if (!later || !earlier || later === earlier) return later || earlier;
  return Object.assign(new AggregateError([earlier, later], earlier.message), { code: earlier.code });
}

/** Destroys a stream, or if it has no autoDestroy only reports. @param {AnyStream} stream @param {unknown} error */
function fail(stream, error, onTick = false) {
  if (either(stream, 'destroyed')) return;
  if (either(stream, 'autoDestroy')) {
    stream.destroy(error);
  } else if (error) {
    remember(stream, error);
    if (onTick) host.nextTick(announceError, stream, error);
    else announceError(stream, error);
  }
}

/** Holds a stream back until its _construct has called back. @param {AnyStream} stream */
function construct(stream) {
  if (typeof stream._construct !== 'function') return;
  setBoth(stream, 'constructed', false);
  let answered = false;
  /** @type {Callback} */
  const settle = (error) => {
    if (answered) return fail(stream, error ?? errors.calledTwice());
    answered = true;
    setBoth(stream, 'constructed', true);
    if (either(stream, 'destroyed')) return /** @type {Callback | undefined} */ (postponed.get(stream))?.(error);
    if (error) return fail(stream, error, true);
    stream._readableState?.start();
    return stream._writableState?.start();
  };
  host.nextTick(() => {
    try {
      stream._construct((/** @type {unknown} */ error) => host.nextTick(settle, error));
    } catch (error) {
      host.nextTick(settle, error);
    }
  });
}

/** Makes a stream usable again, as a socket that reconnects needs. @param {AnyStream} stream */
function revive(stream) {
  const fresh = {
    constructed: true, closed: false, closeEmitted: false, destroyed: false, errored: null, errorEmitted: false,
  };
  const { _readableState: reading, _writableState: writing } = stream;
  if (reading) {
    const ended = reading.readable === false;
    Object.assign(reading, fresh, { reading: false, ended, endEmitted: ended });
  }
  if (writing) {
    const ended = writing.writable === false;
    Object.assign(writing, fresh, { finalCalled: false, prefinished: false, ended, ending: ended, finished: ended });
  }
}

/**
 * Stops a stream of any make. One that is cut short without a reason gets an AbortError.
 * @param {AnyStream} stream
 * @param {unknown} error
 */
function tearDown(stream, error) {
  if (!stream || isDestroyed(stream)) return;
  const reason = error || (isReadable(stream) || isWritable(stream) ? errors.aborted() : error);
  if (typeof stream.method === 'string' && stream.socket && stream.rawHeaders && !stream.req) {
    stream.socket = null; // a server can still answer a request that it has stopped reading
    stream.destroy(reason);
  } else if (isRequest(stream)) {
    stream.abort();
  } else if (isRequest(stream.req)) {
    stream.req.abort();
  } else if (typeof stream.destroy === 'function') {
    stream.destroy(reason);
  } else if (typeof stream.close === 'function') {
    stream.close();
  } else {
    host.nextTick(() => {
      if (reason) stream.emit('error', reason);
      host.nextTick(() => stream.emit('close'));
    });
  }
}

/** What the constructors do last. @param {AnyStream} stream @param {import('./_streams_shared').Options} [options] */
function begin(stream, options) {
  if (options?.signal) require('./_streams_finished').addAbortSignal(options.signal, stream);
  construct(stream);
}

/** @param {AnyStream} stream @param {unknown} reason @returns {Promise<unknown>} settles when the stream has closed */
function dispose(stream, reason) {
  if (!stream.destroyed) stream.destroy(reason);
  return new Promise((resolve, reject) => {
    require('./_streams_finished').finished(stream, (/** @type {any} */ error) => {
      if (error && error !== reason) reject(error);
      else resolve(null);
    });
  });
}

module.exports = { begin, destroy, dispose, fail, join, revive, tearDown };
