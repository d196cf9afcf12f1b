// What the modules of the network share: addresses, errors, and the form of their constructors.
'use strict';

const { coded, describe, invalidType } = require('./_errors');

/** @type {Record<string, number>} */
const errorNumbers = {
  ENOENT: -2, EPIPE: -32, EADDRINUSE: -98, EADDRNOTAVAIL: -99, ECONNRESET: -104, ECONNREFUSED: -111, ECANCELED: -125,
};

/** @param {string} syscall @param {string} code @param {{address?: string, port?: number}} place */
function systemError(syscall, code, place = {}, explanation = '') {
  const where = place.address ? ` ${place.address}${place.port ? `:${place.port}` : ''}` : '';
  const error = new Error(`${syscall} ${code}${explanation}${where}`);
  return Object.assign(error, { errno: host.old ? code : errorNumbers[code], code, syscall }, place);
}

/** @param {string} message */
const connectionReset = (message) => Object.assign(new Error(message), { code: 'ECONNRESET' });

/** @param {unknown} text */
const isIPv4 = (text) => /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/.test(`${text}`);

/** https://www.rfc-editor.org/rfc/rfc4291#section-2.2 @param {unknown} text */
function isIPv6(text) {
  const address = `${text}`.replace(/%[\w.:-]+$/, '');
  const tail = address.lastIndexOf(':') + 1;
  const halves = (isIPv4(address.slice(tail)) ? `${address.slice(0, tail)}0:0` : address).split('::');
  const groups = halves.flatMap((half) => half ? half.split(':') : []);
  const fits = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return fits && groups.every((group) => /^[\da-f]{1,4}$/i.test(group));
}

/** @param {unknown} text */
function isIP(text) {
  if (isIPv4(text)) return 4;
  return isIPv6(text) ? 6 : 0;
}

/** @param {string} name a host's name or address */
const isLoopback = (name) => /^(localhost|(::ffff:)?127\.\d+\.\d+\.\d+|::1?|0\.0\.0\.0)$/i.test(name);

/** @param {any} port @param {string} name */
function checkPort(port, name) {
  if (typeof port !== 'number' && typeof port !== 'string') {
    throw invalidType(name, 'one of type number or string', port);
  }
  const number = Number(port);
  if (String(port).trim() && Number.isInteger(number) && number >= 0 && number < 65536) return number;
  throw coded(RangeError, 'ERR_SOCKET_BAD_PORT', `${name} should be >= 0 and < 65536. Received ${describe(port)}.`);
}

/**
 * Reads the arguments of connect and listen: options, a path, or a port and a host; and then a callback.
 * @param {any[]} args @returns {[any, Function | undefined]}
 */
function placeAndCallback(args) {
  const [first, second] = args;
  const callback = typeof args.at(-1) === 'function' ? args.at(-1) : undefined;
  if (typeof first === 'object' && first) return [first, callback];
  if (typeof first === 'string' && !(Number(first) >= 0)) return [{ path: first }, callback];
  const port = first === callback ? undefined : first;
  return [{ port, host: typeof second === 'string' ? second : undefined }, callback];
}

/**
 * Returns a constructor with the methods of a class, which old packages can also call on an object of their own.
 * @param {any} Class its static `setUp` does the work of a constructor
 * @returns {any}
 */
function callable(Class) {
  /** @this {any} @param {unknown[]} args @returns {any} */
  function Constructor(...args) {
    const self = this instanceof Constructor ? this : Object.create(Class.prototype);
    Class.setUp(self, ...args);
    return self;
  }
  Object.defineProperty(Constructor, 'name', { value: Class.name });
  Constructor.prototype = Class.prototype;
  Class.prototype.constructor = Constructor;
  return Object.setPrototypeOf(Constructor, Object.getPrototypeOf(Class));
}

module.exports = {
  callable, checkPort, connectionReset, isIP, isIPv4, isIPv6, isLoopback, placeAndCallback, systemError,
};
