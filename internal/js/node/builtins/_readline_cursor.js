// The escape sequences that move a terminal's cursor.
// https://nodejs.org/api/readline.html#readlinecursortostream-x-y-callback
'use strict';

const { checkInteger, checkType, coded, invalidType, invalidValue } = require('./_errors');
const { isWritable } = require('./_streams_status');

const CSI = '\x1b[';

const sequences = {
  /** @param {number} x @param {number} [y] */
  cursorTo: (x, y) => typeof y === 'number' ? `${CSI}${y + 1};${x + 1}H` : `${CSI}${x + 1}G`,
  /** @param {number} dx @param {number} dy */
  moveCursor(dx, dy) {
    const across = dx ? `${CSI}${Math.abs(dx)}${dx < 0 ? 'D' : 'C'}` : '';
    return across + (dy ? `${CSI}${Math.abs(dy)}${dy < 0 ? 'A' : 'B'}` : '');
  },
  /** @param {number} direction */
  clearLine(direction) {
    if (direction < 0) return `${CSI}1K`;
    return direction > 0 ? `${CSI}0K` : `${CSI}2K`;
  },
  clearScreenDown: () => `${CSI}0J`,
};

/** @param {any} stream @param {string} text @param {any} callback @returns {boolean} */
function send(stream, text, callback) {
  if (callback !== undefined) checkType(callback, 'callback', 'function');
  if (stream && text) return stream.write(text, callback);
  if (callback) host.nextTick(callback, null);
  return true;
}

/** @param {unknown} stream @param {number} x @param {any} [y] @param {Function} [callback] */
function cursorTo(stream, x, y, callback) {
  if (typeof y === 'function') [y, callback] = [undefined, y];
  if (Number.isNaN(x)) throw invalidValue('x', x);
  if (Number.isNaN(y)) throw invalidValue('y', y);
  if (stream && typeof x !== 'number' && typeof y === 'number') {
    throw coded(TypeError, 'ERR_INVALID_CURSOR_POS', 'Cannot set cursor row without setting its column');
  }
  return send(stream, typeof x === 'number' ? sequences.cursorTo(x, y) : '', callback);
}

/** @param {unknown} stream @param {number} dx @param {number} dy @param {Function} [callback] */
function moveCursor(stream, dx, dy, callback) {
  return send(stream, sequences.moveCursor(dx, dy), callback);
}

/** @param {unknown} stream @param {number} direction @param {Function} [callback] */
function clearLine(stream, direction, callback) {
  return send(stream, sequences.clearLine(direction), callback);
}

/** @param {unknown} stream @param {Function} [callback] */
function clearScreenDown(stream, callback) {
  return send(stream, sequences.clearScreenDown(), callback);
}

/** https://nodejs.org/api/readline.html#class-readlinepromisesreadline */
class Readline {
  #stream;
  #autoCommit;
  #pending = '';

  /** @param {any} stream @param {{autoCommit?: boolean}} [options] */
  constructor(stream, options) {
    if (!isWritable(stream)) throw invalidType('stream', 'an instance of Writable', stream);
    this.#stream = stream;
    this.#autoCommit = options?.autoCommit ?? false;
    checkType(this.#autoCommit, 'options.autoCommit', 'boolean');
  }

  /** @param {string} text */
  #add(text) {
    if (!this.#autoCommit) this.#pending += text;
    else if (text) host.nextTick(() => this.#stream.write(text));
    return this;
  }

  /** @param {number} x @param {number} [y] */
  cursorTo(x, y) {
    checkInteger(x, 'x', Number.MIN_SAFE_INTEGER);
    checkInteger(y ?? 0, 'y', Number.MIN_SAFE_INTEGER);
    return this.#add(sequences.cursorTo(x, y));
  }

  /** @param {number} dx @param {number} dy */
  moveCursor(dx, dy) {
    if (!dx && !dy) return this;
    checkInteger(dx, 'dx', Number.MIN_SAFE_INTEGER);
    checkInteger(dy, 'dy', Number.MIN_SAFE_INTEGER);
    return this.#add(sequences.moveCursor(dx, dy));
  }

  /** @param {number} direction */
  clearLine(direction) {
    checkInteger(direction, 'dir', -1, 1);
    return this.#add(sequences.clearLine(direction));
  }

  clearScreenDown() {
    return this.#add(sequences.clearScreenDown());
  }

  commit() {
    return new Promise((resolve) => {
      this.#stream.write(this.#pending, resolve);
      this.rollback();
    });
  }

  rollback() {
    this.#pending = '';
    return this;
  }
}

module.exports = { Readline, clearLine, clearScreenDown, cursorTo, moveCursor };
