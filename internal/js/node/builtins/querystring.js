// https://nodejs.org/api/querystring.html
'use strict';

const { coded } = require('./_errors');

/** @param {unknown} text */
function escape(text) {
  if (!`${text}`.isWellFormed()) throw coded(URIError, 'ERR_INVALID_URI', 'URI malformed');
  return encodeURIComponent(`${text}`);
}

/** @param {string} text @param {boolean} [plusIsSpace] */
function unescapeBuffer(text, plusIsSpace) {
  const spaced = plusIsSpace ? text.replaceAll('+', ' ') : text;
  const bytes = spaced.replace(/%([0-9a-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  return require('./buffer').Buffer.from(bytes, 'latin1');
}

/** @param {string} text @param {boolean} [plusIsSpace] @returns {string} */
function unescape(text, plusIsSpace) {
  try {
    return decodeURIComponent(text);
  } catch {
    return unescapeBuffer(text, plusIsSpace).toString();
  }
}

/** @param {unknown} value @returns {string} */
const textOf = (value) =>
  ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? `${value}` : '';

/**
 * @param {unknown} object
 * @param {string | null} [separator]
 * @param {string | null} [equals]
 * @param {{encodeURIComponent?: (text: string) => string}} [options]
 * @returns {string}
 */
function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || !object) return '';
  const encode = options?.encodeURIComponent ?? querystring.escape;
  return Object.entries(object)
    .flatMap(([key, value]) => [value].flat().map((item) => encode(key) + (equals || '=') + encode(textOf(item))))
    .join(separator || '&');
}

/**
 * @param {unknown} query
 * @param {string | null} [separator]
 * @param {string | null} [equals]
 * @param {{maxKeys?: number, decodeURIComponent?: (text: string) => string}} [options]
 * @returns {Record<string, string | string[]>}
 */
function parse(query, separator, equals, options) {
  const values = Object.create(null);
  if (typeof query !== 'string') return values;
  const maxKeys = options?.maxKeys ?? 1000;
  const custom = options?.decodeURIComponent ?? (querystring.unescape === unescape ? undefined : querystring.unescape);
  const sign = equals || '=';

  /** @param {string} text */
  function decode(text) {
    if (!custom) return /%[0-9a-f]{2}/i.test(text) ? unescape(text.replaceAll('+', ' ')) : text.replaceAll('+', ' ');
    try {
      return text && custom(text.replaceAll('+', '%20'));
    } catch {
      return unescape(text.replaceAll('+', ' '));
    }
  }

  for (const pair of query.split(separator || '&', maxKeys > 0 && maxKeys < Infinity ? maxKeys : undefined)) {
    if (!pair) continue;
    const at = pair.indexOf(sign);
    const key = decode(at < 0 ? pair : pair.slice(0, at));
    const value = at < 0 ? '' : decode(pair.slice(at + sign.length));
    if (Array.isArray(values[key])) values[key].push(value);
    else values[key] = key in values ? [values[key], value] : value;
  }
  return values;
}

const querystring = { unescapeBuffer, unescape, escape, stringify, encode: stringify, parse, decode: parse };

module.exports = querystring;
