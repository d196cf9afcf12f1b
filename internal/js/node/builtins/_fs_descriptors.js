// The operations of fs on a descriptor. See _fs_steps.js.
'use strict';

const { Buffer } = require('./buffer');
const { checkInteger, checkObject, invalidType, invalidValue, outOfRange } = require('./_errors');
const { checkSameOwner, descriptorOf, modeOf, timeOf } = require('./_fs_arguments');
const { statsOf } = require('./_fs_stats');
const { call } = require('./_fs_steps');

/** @import { Options } from './_fs_arguments' */
/** @import { Form, Steps } from './_fs_steps' */
/** @typedef {[count: number, buffer: unknown]} Transfer the number of bytes that were moved, and where from or to */

const viewTypes = 'an instance of Buffer, TypedArray, or DataView';

/** @param {ArrayBufferView} view */
const bytesIn = (view, offset = 0, length = view.byteLength) =>
  new Uint8Array(view.buffer, view.byteOffset + offset, length);

/** @param {unknown} position @returns {number} */
const offsetOf = (position) => Number.isSafeInteger(position) && Number(position) >= 0 ? Number(position) : -1;

/** @param {unknown} buffers @returns {Uint8Array[]} */
function viewsOf(buffers) {
  if (!Array.isArray(buffers) || !buffers.every(ArrayBuffer.isView)) {
    throw invalidType('buffers', 'an ArrayBufferView[]', buffers);
  }
  return buffers.map((view) => bytesIn(view));
}

/** Node answers a transfer of no bytes without a trip. @param {unknown} buffer @returns {Transfer} */
const nothing = (buffer) => [0, buffer];

/**
 * @param {Form} _form @param {number} fd @param {any} buffer @param {any} [offset] @param {any} [length]
 * @param {any} [position]
 * @returns {Steps<Transfer>}
 */
function* read(_form, fd, buffer, offset, length, position) {
  descriptorOf(fd);
  if (fd === 0) host.notModelled('reading standard input through fs');
  if (!ArrayBuffer.isView(buffer) && offset === undefined) {
    if (buffer !== undefined && buffer !== null) checkObject(buffer, 'options');
    offset = buffer ?? {};
    buffer = offset.buffer ?? Buffer.alloc(16384);
  }
  if (!ArrayBuffer.isView(buffer)) throw invalidType('buffer', viewTypes, buffer);
  if (typeof offset === 'object' && offset) ({ offset, length, position } = offset);
  offset ??= 0;
  checkInteger(offset, 'offset', 0);
  length = (length ?? buffer.byteLength - offset) | 0;
  if (typeof position === 'bigint') position = Number(position);
  if (!host.old && position !== undefined && position !== null) {
    if (typeof position !== 'number') throw invalidType('position', 'of type bigint or integer', position);
    checkInteger(position, 'position', -1);
  }
  if (length === 0) return nothing(buffer);
  if (buffer.byteLength === 0) throw invalidValue('buffer', buffer, 'is empty and cannot be written');
  if (length < 0) throw outOfRange('length', '>= 0', length);
  if (offset + length > buffer.byteLength) throw outOfRange('length', `<= ${buffer.byteLength - offset}`, length);
  const bytes = yield* call('read', fd, length, offsetOf(position));
  bytesIn(buffer).set(bytes, offset);
  return [bytes.length, buffer];
}

/**
 * A string is followed by a position and an encoding, and a buffer by an offset, a length and a position.
 * @param {Form} form @param {number} fd @param {unknown} data @param {any[]} rest
 * @returns {Steps<Transfer>}
 */
function* write(form, fd, data, ...rest) {
  descriptorOf(fd);
  if (!ArrayBuffer.isView(data)) {
    if (typeof data !== 'string' && !host.old) throw invalidType('buffer', `of type string or ${viewTypes}`, data);
    const bytes = Buffer.from(String(data), Buffer.isEncoding(rest[1]) ? rest[1] : 'utf8');
    yield* call('write', fd, bytes, offsetOf(rest[0]));
    return [bytes.length, data];
  }
  if (form === 'promise' && data.byteLength === 0) return nothing(data);
  let [offset, length, position] = rest;
  if (typeof offset === 'object' && offset) ({ offset, length, position } = offset);
  offset ??= 0;
  checkInteger(offset, 'offset', 0);
  if (typeof length !== 'number') length = data.byteLength - offset;
  if (offset > data.byteLength) throw outOfRange('offset', `<= ${data.byteLength}`, offset);
  if (length > data.byteLength - offset) throw outOfRange('length', `<= ${data.byteLength - offset}`, length);
  if (length < 0) throw outOfRange('length', '>= 0', length);
  yield* call('write', fd, bytesIn(data, offset, length), offsetOf(position));
  return [length, data];
}

/** @param {Form} _form @param {number} fd @param {unknown} buffers @param {unknown} [at] @returns {Steps<Transfer>} */
function* readv(_form, fd, buffers, at) {
  const views = viewsOf(buffers);
  const room = views.reduce((sum, view) => sum + view.length, 0);
  const bytes = yield* call('read', descriptorOf(fd), room, offsetOf(at));
  let used = 0;
  for (const view of views) {
    view.set(bytes.subarray(used, used + view.length));
    used += view.length;
  }
  return [bytes.length, buffers];
}

/** @param {Form} _form @param {number} fd @param {unknown} buffers @param {unknown} [at] @returns {Steps<Transfer>} */
function* writev(_form, fd, buffers, at) {
  descriptorOf(fd);
  const views = viewsOf(buffers);
  if (!views.length) return nothing(buffers);
  const bytes = Buffer.concat(views);
  yield* call('write', fd, bytes, offsetOf(at));
  return [bytes.length, buffers];
}

/** @param {Form} _form @param {number} fd @param {Options} [options] @returns {Steps} */
function* fstat(_form, fd, options) {
  if (descriptorOf(fd) <= 2) host.notModelled('fs.fstat of a standard stream');
  return statsOf(yield* call('fstat', fd), options?.bigint === true);
}

/** @param {Form} _form @param {number} fd @returns {Steps} */
function ftruncate(_form, fd, length = 0) {
  checkInteger(length, 'len', Number.MIN_SAFE_INTEGER);
  return call('ftruncate', descriptorOf(fd), Math.max(length, 0));
}

/** @type {Record<string, (form: Form, fd: number, ...args: any[]) => Steps<any>>} */
module.exports = {
  fstat, ftruncate, read, readv, write, writev,
  close: (_form, fd) => call('close', descriptorOf(fd)),
  fchmod: (_form, fd, mode) => call('fchmod', descriptorOf(fd), modeOf(mode)),
  fchown(_form, fd, uid, gid) {
    checkSameOwner(uid, gid);
    return call('fchown', descriptorOf(fd));
  },
  fdatasync: (_form, fd) => call('fdatasync', descriptorOf(fd)),
  fsync: (_form, fd) => call('fsync', descriptorOf(fd)),
  futimes: (_form, fd, accessed, modified) => call('futime', descriptorOf(fd), timeOf(accessed), timeOf(modified)),
};
