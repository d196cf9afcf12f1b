// The operations of fs that read or write a whole file. See _fs_steps.js.
'use strict';

const { Buffer } = require('./buffer');
const { checkType, throwIfAborted } = require('./_errors');
const { bytesOf, descriptorOf, flagsOf, modeOf, optionsOf, pathOf } = require('./_fs_arguments');
const { call, unseen } = require('./_fs_steps');

/** @import { Options, PathLike } from './_fs_arguments' */
/** @import { Form, Steps } from './_fs_steps' */

/** The most that one trip reads or writes. */
const chunkSize = 512 * 1024;

/** @param {Form} form @param {any} file @returns {number | undefined} its descriptor, if the caller has opened it */
function givenDescriptor(form, file) {
  if (form !== 'promise') return typeof file === 'number' ? descriptorOf(file) : undefined;
  return file?.[Symbol.asyncDispose] && typeof file.fd === 'number' ? descriptorOf(file.fd) : undefined;
}

/** @param {Form} form @param {PathLike | number} file @param {Options | string} [given] @returns {Steps} */
function* readFile(form, file, given) {
  const { encoding, flag = 'r', signal } = optionsOf(given);
  const checkAborted = () => form === 'sync' || throwIfAborted(signal);
  const opened = givenDescriptor(form, file);
  if (opened === 0) host.notModelled('reading standard input through fs');
  checkAborted();
  const fd = opened ?? (yield* call('open', pathOf(/** @type {PathLike} */ (file)), flagsOf(flag ?? 'r'), 0o666));
  const chunks = [];
  try {
    if (form === 'promise') checkAborted();
    const { size } = yield* call('fstat', fd);
    // Node 10's promises read until they get nothing, as all forms do when the file has no size.
    let left = size === 0 || host.old && form === 'promise' ? Infinity : size;
    while (left > 0) {
      checkAborted();
      const chunk = yield* call('read', fd, Math.min(left, host.old ? oldReadSizes[form] : chunkSize), -1);
      chunks.push(chunk);
      left = chunk.length ? left - chunk.length : 0;
    }
  } finally {
    if (opened === undefined) yield* call('close', fd);
  }
  const content = Buffer.concat(chunks);
  return encoding ? content.toString(encoding) : content;
}

const oldReadSizes = { sync: chunkSize, callback: 8 * 1024, promise: 16 * 1024 };

/** @param {Form} form @param {number} fd @param {Uint8Array} bytes @param {Options} options @returns {Steps<void>} */
function* writeAll(form, fd, bytes, { signal }) {
  if (form === 'callback') throwIfAborted(signal);
  if (form === 'callback' || form === 'sync' && bytes.length) yield* call('write', fd, bytes, -1);
  for (let at = 0; form === 'promise' && at < bytes.length; at += chunkSize) {
    throwIfAborted(signal);
    yield* call('write', fd, bytes.subarray(at, at + chunkSize), -1);
  }
}

/** @param {number} fd @param {AsyncIterable<unknown>} source @param {Options} options @returns {Steps<void>} */
function* writeEach(fd, source, options) {
  const chunks = (async function* () {
    yield* source;
  })();
  try {
    for (let next = yield chunks.next(); !next.done; next = yield chunks.next()) {
      throwIfAborted(options.signal);
      const chunk = ArrayBuffer.isView(next.value) ? next.value : Buffer.from(next.value, options.encoding);
      yield* writeAll('promise', fd, bytesOf(chunk, options), options);
    }
    throwIfAborted(options.signal);
  } finally {
    yield chunks.return();
  }
}

/** @param {any} data @returns {data is AsyncIterable<unknown>} */
function isSource(data) {
  if (typeof data !== 'object' || !data || ArrayBuffer.isView(data)) return false;
  return Symbol.iterator in data || Symbol.asyncIterator in data;
}

/** @param {string} defaultFlag */
function writer(defaultFlag) {
  /**
   * @param {Form} form
   * @param {PathLike | number} file
   * @param {unknown} data
   * @param {Options | string} [given]
   * @returns {Steps<void>}
   */
  return function* (form, file, data, given) {
    const options = optionsOf(given);
    checkType(options.flush ?? false, 'options.flush', 'boolean');
    const content = form === 'promise' && !host.old && isSource(data) ? data : bytesOf(data, options);
    if (form !== 'sync') throwIfAborted(options.signal);
    const opened = givenDescriptor(form, file);
    const path = opened === undefined ? pathOf(/** @type {PathLike} */ (file)) : '';
    const flag = options.flag || defaultFlag;
    const fd = opened ?? (yield* call('open', path, flagsOf(flag), modeOf(options.mode ?? 0o666)));
    try {
      if (form !== 'sync') throwIfAborted(options.signal);
      if (!(content instanceof Uint8Array)) yield* writeEach(fd, content, options);
      else if (opened !== undefined || options.signal) yield* writeAll(form, fd, content, options);
      else yield* unseen(writeAll(form, fd, content, options));
      if (options.flush) yield* call('fsync', fd);
    } finally {
      if (opened === undefined) yield* call('close', fd);
    }
  };
}

module.exports = { readFile, writeFile: writer('w'), appendFile: writer('a') };
