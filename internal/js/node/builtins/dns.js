// https://nodejs.org/api/dns.html. Only localhost has an address.
'use strict';

const { checkType, invalidType, invalidValue } = require('./_errors');
const { isIP } = require('./_net_common');

let resultOrder = 'verbatim';

/** @param {string} hostname @param {any} options @param {Function} [callback] */
function lookup(hostname, options, callback) {
  if (typeof options === 'function') return lookup(hostname, {}, options);
  if (hostname) checkType(hostname, 'hostname', 'string');
  if (typeof callback !== 'function') throw invalidType('callback', 'of type function', callback);
  if (!hostname) throw invalidValue('hostname', hostname, 'must be a non-empty string');
  const { family: wanted, all } = typeof options === 'number' ? { family: options, all: false } : options ?? {};
  /** @param {string} address @param {number} family */
  const answer = (address, family) => all ? callback(null, [{ address, family }]) : callback(null, address, family);
  if (isIP(hostname)) host.nextTick(answer, hostname, isIP(hostname));
  else if (hostname.toLowerCase() !== 'localhost') host.notModelled(`the address of ${hostname}`);
  else if (wanted === 6 || wanted === 'IPv6') host.submit('dns.lookup', () => answer('::1', 6));
  else host.submit('dns.lookup', () => answer('127.0.0.1', 4));
  return {};
}

/** @param {string} hostname @param {any} [options] */
const promisedLookup = (hostname, options) => new Promise((resolve, reject) => {
  /** @param {Error | null} error @param {unknown} address @param {number} family */
  const settle = (error, address, family) => error ? reject(error) : resolve(family ? { address, family } : address);
  lookup(hostname, options, settle);
});
Object.defineProperty(lookup, Symbol.for('nodejs.util.promisify.custom'), { value: promisedLookup });

// A name has one address, so the order changes nothing.
const order = {
  getDefaultResultOrder: () => resultOrder,
  /** @param {string} value */
  setDefaultResultOrder(value) {
    if (!['verbatim', 'ipv4first', 'ipv6first'].includes(value)) {
      throw invalidValue('dnsOrder', value, "must be one of: 'verbatim', 'ipv4first', 'ipv6first'");
    }
    resultOrder = value;
  },
};

module.exports = { lookup, ...order, promises: { lookup: promisedLookup, ...order } };
