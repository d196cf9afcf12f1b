// https://nodejs.org/api/stream.html#streamfinishedstream-options-callback
'use strict';

const { checkObject, checkSignal, checkType, invalidType } = require('./_errors');
const { errors, firstCallOnly, ignore, whenAborted } = require('./_streams_shared');
const status = require('./_streams_status');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */
/** @typedef {import('./_streams_shared').Options} Options */

const ANY_STREAM = 'an instance of ReadableStream, WritableStream, or Stream';

/** @param {AnyStream} stream @returns {unknown} */
function errorOf(stream) {
  const error = stream._writableState?.errored || stream._readableState?.errored;
  return error === true ? undefined : error || undefined;
}

/**
 * @param {AnyStream} stream
 * @param {Options} options
 * @param {Callback} report may be called more than once
 * @returns {() => void} removes the listeners
 */
function watch(stream, options, report) {
  const { _readableState: reading, _writableState: writing } = stream;
  const reads = options.readable ?? status.hasReadSide(stream);
  const writes = options.writable ?? status.hasWriteSide(stream);
  const watchesAll = reads === status.hasReadSide(stream) && writes === status.hasWriteSide(stream);
  let awaitsClose = watchesAll && status.willClose(stream);
  let read = status.isReadToEnd(stream, true);
  let written = status.isWrittenToEnd(stream, true);

  /** @param {boolean} otherIsOpen @param {boolean} otherIsDone */
  function sideDone(otherIsOpen, otherIsDone) {
    if (stream.destroyed) awaitsClose = false;
    if (otherIsDone && !(awaitsClose && !otherIsOpen)) report();
  }
  function ended() {
    read = true;
    sideDone(stream.writable && !writes, !writes || written);
  }
  function finishedWriting() {
    written = true;
    sideDone(stream.readable && !reads, !reads || read);
  }
  function closed() {
    const error = errorOf(stream);
    const unread = reads && !read && status.hasReadSide(stream) && stream.pause && !status.isReadToEnd(stream);
    const unwritten = writes && !written && !status.isWrittenToEnd(stream);
    if (error) report(error);
    else if (unread || unwritten) report(errors.prematureClose());
    else report();
  }

  /** @type {[string, Function][]} */
  const listeners = [['end', ended], ['finish', finishedWriting], ['close', closed]];
  if (options.error !== false) listeners.push(['error', report]);
  if (status.isRequest(stream)) {
    if (!awaitsClose) listeners.push(['abort', closed]);
  } else if (writes && !writing) {
    const oldStyleEnd = () => stream.writable || finishedWriting();
    listeners.unshift(['end', oldStyleEnd], ['close', oldStyleEnd]);
  }
  if (!awaitsClose && typeof stream.aborted === 'boolean') listeners.push(['aborted', closed]);
  for (const [type, listener] of listeners) stream.on(type, listener);

  const settled = () => errorOf(stream) ? report(errorOf(stream)) : report();
  if (status.isClosed(stream)) {
    host.nextTick(closed);
  } else if (writing?.errorEmitted || reading?.errorEmitted) {
    if (!awaitsClose) host.nextTick(settled);
  } else if (!reads && (!awaitsClose || status.isReadable(stream))) {
    if ((written || status.isWritable(stream) === false) && !writing?.pendingcb) host.nextTick(settled);
  } else if (!writes && (!awaitsClose || status.isWritable(stream))) {
    if (read || status.isReadable(stream) === false) host.nextTick(settled);
  } else if (reading && stream.req && stream.aborted) {
    host.nextTick(settled);
  }
  return () => {
    for (const [type, listener] of listeners) stream.removeListener(type, listener);
  };
}

/** @param {AnyStream} stream @param {any} options @param {any} [callback] @returns {() => void} stops watching */
function finished(stream, options, callback) {
  if (callback === undefined) [options, callback] = [{}, options];
  options ??= {};
  checkObject(options, 'options');
  checkType(callback, 'callback', 'function');
  const { signal } = options;
  checkSignal(signal);
  const isWeb = status.isWebReadable(stream) || status.isWebWritable(stream);
  if (!isWeb && !status.isNodeStream(stream)) throw invalidType('stream', ANY_STREAM, stream);

  let forgetSignal = ignore;
  let watching = true;
  const report = firstCallOnly((...args) => {
    forgetSignal();
    if (watching) callback.apply(stream, args);
  });
  const unwatch = isWeb ? require('./_streams_web').watch(stream, report) : watch(stream, options, report);
  function abort() {
    unwatch();
    report(errors.aborted(signal));
  }
  if (signal && !status.isClosed(stream)) {
    if (signal.aborted) host.nextTick(abort);
    else forgetSignal = whenAborted(signal, abort);
  }
  return () => {
    watching = false;
    forgetSignal();
    unwatch();
  };
}

/**
 * https://nodejs.org/api/stream.html#streamaddabortsignalsignal-stream
 * @param {AbortSignal} signal
 * @param {AnyStream} stream
 */
function addAbortSignal(signal, stream) {
  checkSignal(signal ?? null, 'signal');
  const isNode = status.isNodeStream(stream);
  if (!isNode && !status.isWebStream(stream)) throw invalidType('stream', ANY_STREAM, stream);
  function abort() {
    if (isNode) stream.destroy(errors.aborted(signal));
    else require('./_streams_web').fail(stream, errors.aborted(signal));
  }
  if (signal.aborted) abort();
  else finished(stream, whenAborted(signal, abort));
  return stream;
}

module.exports = { addAbortSignal, finished };
