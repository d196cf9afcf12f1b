// https://nodejs.org/api/tty.html. No descriptor is a terminal.
'use strict';

const { checkInteger } = require('./_errors');

function ReadStream() {
  host.notModelled('tty.ReadStream');
}

function WriteStream() {
  host.notModelled('tty.WriteStream');
}

/** Packages call this on the prototype. @param {Record<string, string | undefined>} env @returns {number} */
WriteStream.prototype.getColorDepth = function (env = require('./process').env) {
  /** @type {Record<string, number | undefined>} */
  const forced = { '': 4, 1: 4, true: 4, 2: 8, 3: 24 };
  if (env.FORCE_COLOR !== undefined) return forced[env.FORCE_COLOR] ?? 1;
  const { TERM = '', COLORTERM } = env;
  if (env.NO_COLOR || env.NODE_DISABLE_COLORS || TERM === 'dumb') return 1;
  if (COLORTERM === 'truecolor' || COLORTERM === '24bit') return 24;
  if (TERM.startsWith('xterm-256')) return 8;
  return COLORTERM || /ansi|color|linux|^(rxvt|screen|xterm|vt100)/.test(TERM) ? 4 : 1;
};

/** @param {any} [count] @param {Record<string, string | undefined>} [env] @returns {boolean} */
WriteStream.prototype.hasColors = function hasColors(count = 16, env) {
  if (typeof count === 'object') return hasColors(16, count);
  checkInteger(count, 'count', 2);
  return count <= 2 ** WriteStream.prototype.getColorDepth(env);
};

module.exports = { isatty: () => false, ReadStream, WriteStream };
