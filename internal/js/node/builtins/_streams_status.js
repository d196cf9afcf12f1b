// Questions about a stream that may be Node's, a package's or the web's. An answer of null is "cannot tell".
'use strict';

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */

/** @param {any} value @param {string} name */
const has = (value, name) => typeof value?.[name] === 'function';

/** @param {any} value @returns {boolean} */
function isNodeStream(value) {
  if (value?._readableState || value?._writableState) return true;
  return has(value, 'on') && (has(value, 'write') || has(value, 'pipe'));
}

/** @param {any} value @returns {boolean} */
function hasReadSide(value) {
  if (!has(value, 'pipe') || !has(value, 'on')) return false;
  return !value._writableState || (Boolean(value._readableState) && value._readableState.readable !== false);
}

/** @param {any} value @returns {boolean} */
function hasWriteSide(value) {
  return has(value, 'write') && has(value, 'on') && (!value._readableState || value._writableState?.writable !== false);
}

/** @param {any} value */
const isWebReadable = (value) => !isNodeStream(value) && has(value, 'getReader') && has(value, 'pipeThrough');
/** @param {any} value */
const isWebWritable = (value) => !isNodeStream(value) && has(value, 'getWriter') && has(value, 'abort');
/** @param {any} value */
function isWebPair(value) {
  return !isNodeStream(value) && typeof value?.readable === 'object' && typeof value.writable === 'object';
}
/** @param {any} value */
const isWebStream = (value) => isWebReadable(value) || isWebWritable(value) || isWebPair(value);

/** @param {any} value */
function isIterable(value) {
  return typeof value?.[Symbol.asyncIterator] === 'function' || typeof value?.[Symbol.iterator] === 'function';
}

/** @param {AnyStream} stream */
function isDestroyed(stream) {
  if (!isNodeStream(stream)) return null;
  return Boolean(stream.destroyed || (stream._writableState ?? stream._readableState)?.destroyed);
}

/** @param {AnyStream} stream */
function isClosed(stream) {
  if (typeof stream.closed === 'boolean') return stream.closed;
  return Boolean(stream._writableState?.closed || stream._readableState?.closed || stream._closed === true);
}

/** @param {AnyStream} stream @param {boolean} [nearly] whether it is enough that only the event is left to come */
function isReadToEnd(stream, nearly) {
  const side = hasReadSide(stream) && stream._readableState;
  if (!side || side.errored) return false;
  return Boolean(side.endEmitted || (nearly && side.ended && side.length === 0));
}

/** @param {AnyStream} stream @param {boolean} [nearly] whether it is enough that only the event is left to come */
function isWrittenToEnd(stream, nearly) {
  if (!hasWriteSide(stream)) return false;
  if (stream.writableFinished === true) return true;
  const side = stream._writableState;
  if (!side || side.errored) return false;
  return Boolean(side.finished || (nearly && side.ended && side.length === 0));
}

/** @param {AnyStream} stream @returns {boolean | null} */
function isReadable(stream) {
  if (isWebReadable(stream)) return require('./_streams_web').stateOf(stream) === 'open';
  if (typeof stream?.readable !== 'boolean') return null;
  return !isDestroyed(stream) && hasReadSide(stream) && stream.readable && !isReadToEnd(stream);
}

/** @param {AnyStream} stream @returns {boolean | null} */
function isWritable(stream) {
  if (isWebWritable(stream)) return require('./_streams_web').stateOf(stream) === 'open';
  if (typeof stream?.writable !== 'boolean') return null;
  const ended = stream.writableEnded === true || (stream._writableState?.ended && !stream._writableState.errored);
  return !isDestroyed(stream) && hasWriteSide(stream) && stream.writable && !ended;
}

/** @param {AnyStream} stream @returns {boolean} */
function isErrored(stream) {
  if (isWebReadable(stream) || isWebWritable(stream)) return require('./_streams_web').stateOf(stream) === 'errored';
  return Boolean((stream?._readableState ?? stream?._writableState)?.errorEmitted);
}

/** @param {AnyStream} stream @returns {boolean} */
function isDisturbed(stream) {
  if (isWebReadable(stream)) return require('./_streams_web').isDisturbed(stream);
  return Boolean(stream?.readableDidRead || stream?.readableAborted);
}

/** A client's HTTP request. @param {AnyStream} stream */
const isRequest = (stream) => has(stream, 'setHeader') && has(stream, 'abort');

/** An HTTP message that is being sent. @param {AnyStream} stream */
const isOutgoing = (stream) => !stream._writableState && has(stream, 'setHeader') && has(stream, 'write');

/** Whether a close event is sure to come. @param {AnyStream} stream @returns {boolean} */
function willClose(stream) {
  const side = stream._writableState ?? stream._readableState;
  return side ? Boolean(side.autoDestroy && side.emitClose && side.closed === false) : isOutgoing(stream);
}

module.exports = {
  hasReadSide, hasWriteSide, isClosed, isDestroyed, isDisturbed, isErrored, isIterable, isNodeStream, isOutgoing,
  isReadable, isReadToEnd, isRequest, isWebPair, isWebReadable, isWebStream, isWebWritable, isWritable, isWrittenToEnd,
  willClose,
};
