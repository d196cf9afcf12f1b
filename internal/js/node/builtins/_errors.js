// The errors that Node's modules share, and the checks that throw them: https://nodejs.org/api/errors.html
'use strict';

/** @typedef {Error & {code: string}} CodedError */

/**
 * @param {ErrorConstructor} Type
 * @param {string} code
 * @param {string} message
 * @returns {CodedError}
 */
function coded(Type, code, message) {
  const error = Object.assign(new Type(message), { code });
  const heading = `${error.name} [${code}]`;
  const hidden = { writable: true, configurable: true };
  if (host.old) return Object.defineProperty(error, 'name', { value: heading, ...hidden });
  error.stack = error.stack?.replace(error.name, heading);
  return Object.defineProperty(error, 'toString', { value: () => `${heading}: ${error.message}`, ...hidden });
}

/** @param {any} value @returns {string} how a message names a value of the wrong type */
function describe(value) {
  if (host.old) return `type ${typeof value}`;
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    return value.constructor?.name ? `an instance of ${value.constructor.name}` : host.inspect(value, -1);
  }
  const shown = typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type ${typeof value} (${host.inspect(shown, 0)})`;
}

/** @param {string} name */
const role = (name) => name.includes('.') ? 'property' : 'argument';

/** @param {string} name @param {string} expected @param {unknown} value */
function invalidType(name, expected, value) {
  const message = `The "${name}" ${role(name)} must be ${expected}. Received ${describe(value)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @param {string} name @param {unknown} value */
function invalidValue(name, value, reason = 'is invalid') {
  const message = `The ${role(name)} '${name}' ${reason}. Received ${host.inspect(value, 2)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_VALUE', message);
}

/** @param {string} name @param {string} range @param {unknown} value */
function outOfRange(name, range, value) {
  const isLarge = (Number.isInteger(value) || typeof value === 'bigint') && Math.abs(Number(value)) > 2 ** 32;
  const shown = isLarge && !host.old ? host.inspectWith(value, { numericSeparator: true }) : host.inspect(value, 2);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

class AbortError extends Error {
  /** @param {AbortSignal} signal */
  constructor(signal) {
    super('The operation was aborted', { cause: signal.reason });
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/** @param {unknown} value @param {string} name @param {'boolean' | 'function' | 'number' | 'string'} type */
function checkType(value, name, type) {
  if (typeof value === type) return;
  throw invalidType(name, `of type ${host.old && type === 'function' ? 'Function' : type}`, value);
}

/** @param {unknown} value @param {string} name */
function checkObject(value, name) {
  if (typeof value !== 'object' || !value || Array.isArray(value)) throw invalidType(name, 'of type object', value);
}

/** @param {number} value @param {string} name @param {number} least */
function checkInteger(value, name, least, most = Number.MAX_SAFE_INTEGER) {
  checkType(value, name, 'number');
  if (!Number.isInteger(value)) throw outOfRange(name, 'an integer', value);
  if (value < least || value > most) throw outOfRange(name, `>= ${least} && <= ${most}`, value);
}

/** @param {unknown} signal @param {string} name */
function checkSignal(signal, name = 'options.signal') {
  if (signal !== undefined && (typeof signal !== 'object' || !signal || !('aborted' in signal))) {
    throw invalidType(name, 'an instance of AbortSignal', signal);
  }
}

/** @param {AbortSignal | undefined} signal */
function throwIfAborted(signal) {
  if (signal?.aborted) throw new AbortError(signal);
}

module.exports = {
  AbortError, coded, describe, invalidType, invalidValue, outOfRange,
  checkInteger, checkObject, checkSignal, checkType, throwIfAborted,
};
