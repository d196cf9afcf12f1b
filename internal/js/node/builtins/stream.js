// https://nodejs.org/api/stream.html
'use strict';

const { Duplex, PassThrough, Transform, duplexPair } = require('./_streams_duplex');
const { addAbortSignal, finished } = require('./_streams_finished');
const { tearDown } = require('./_streams_lifetime');
const promises = require('./_streams_promises');
const { Readable } = require('./_streams_readable');
const { Stream, asBuffer, getDefaultHighWaterMark, setDefaultHighWaterMark } = require('./_streams_shared');
const { isDestroyed, isDisturbed, isErrored, isReadable, isWritable } = require('./_streams_status');
const { Writable } = require('./_streams_writable');

/** @param {unknown[]} stages and then the callback */
function pipeline(...stages) {
  return require('./_streams_pipeline').pipeline(...stages);
}

/** @param {unknown[]} stages */
function compose(...stages) {
  return require('./_streams_compose').compose(stages);
}

const promisified = Symbol.for('nodejs.util.promisify.custom');
Object.defineProperty(pipeline, promisified, { value: promises.pipeline, enumerable: true });
Object.defineProperty(finished, promisified, { value: promises.finished, enumerable: true });

const members = {
  Stream, Readable, Writable, Duplex, Transform, PassThrough,
  addAbortSignal, compose, destroy: tearDown, duplexPair, finished, pipeline, promises,
  getDefaultHighWaterMark, setDefaultHighWaterMark,
  isDestroyed, isDisturbed, isErrored, isReadable, isWritable,
  _isArrayBufferView: ArrayBuffer.isView,
  _isUint8Array: (/** @type {unknown} */ value) => value instanceof Uint8Array,
  _uint8ArrayToBuffer: asBuffer,
};

module.exports = /** @type {typeof members} */ (Object.assign(Stream, members));
