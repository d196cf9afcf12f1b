// https://nodejs.org/api/console.html#class-console
'use strict';

const { checkInteger, coded } = require('./_errors');

/** @typedef {{write(text: string): unknown}} Stream */

/**
 * @typedef {object} Options
 * @property {Stream} stdout
 * @property {Stream} [stderr]
 * @property {boolean} [ignoreErrors]
 * @property {boolean | 'auto'} [colorMode]
 * @property {object} [inspectOptions]
 * @property {number} [groupIndentation]
 */

class Console {
  /** @param {any} first the options, or stdout @param {Stream} [second] @param {boolean} [third] */
  constructor(first, second, third) {
    /** @type {Options} */
    const options = !first || first.write ? { stdout: first, stderr: second, ignoreErrors: third } : first;
    const { stdout, stderr = stdout, ignoreErrors = true, groupIndentation = 2 } = options;
    for (const [name, stream] of Object.entries({ stdout, stderr })) {
      if (typeof stream?.write !== 'function') {
        throw coded(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', `Console expects a writable stream instance for ${name}`);
      }
    }
    checkInteger(groupIndentation, 'groupIndentation', 0, 1000);
    /** @param {0 | 1} stream @param {string} text */
    function write(stream, text) {
      try {
        [stdout, stderr][stream].write(text);
      } catch (error) {
        if (!ignoreErrors) throw error;
      }
    }
    host.makeConsole(this, write, groupIndentation, { colors: options.colorMode === true, ...options.inspectOptions });
  }
}

module.exports = Console;
