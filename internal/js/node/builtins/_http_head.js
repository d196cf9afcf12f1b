// The checks on a message's fields, and the writing of its head, which decides how its body is framed.
'use strict';

const { coded, invalidValue } = require('./_errors');
const { token } = require('./_http_parser');

/** @param {unknown} name */
function validateHeaderName(name, label = 'Header name') {
  if (typeof name === 'string' && token.test(name)) return;
  throw coded(TypeError, 'ERR_INVALID_HTTP_TOKEN', `${label} must be a valid HTTP token ["${name}"]`);
}

/** @param {unknown} text */
const hasInvalidCharacter = (text) => /[^\t -~\x80-\xff]/.test(`${text}`);

/** @param {string} name @param {unknown} value */
function validateHeaderValue(name, value) {
  if (value === undefined) {
    throw coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', `Invalid value "undefined" for header "${name}"`);
  }
  if (hasInvalidCharacter(value)) {
    throw coded(TypeError, 'ERR_INVALID_CHAR', `Invalid character in header content ["${name}"]`);
  }
}

/** @param {string} verb */
const headersSent = (verb) => {
  return coded(Error, 'ERR_HTTP_HEADERS_SENT', `Cannot ${verb} headers after they are sent to the client`);
};

/** @param {any} fields an object, a list of pairs, or names and values in turn @returns {[string, any][]} */
function pairsOf(fields) {
  if (!Array.isArray(fields)) return Object.entries(fields ?? {});
  if (Array.isArray(fields[0])) return fields;
  if (fields.length % 2) throw invalidValue('headers', fields);
  return fields.flatMap((name, i) => i % 2 ? [] : [/** @type {[string, any]} */ ([name, fields[i + 1]])]);
}

/** @param {any} message @param {[string, any][]} pairs @param {Record<string, string>} seen is given each value */
function linesOf(message, pairs, seen = {}) {
  let text = '';
  for (const [name, value] of pairs) {
    const key = name.toLowerCase();
    seen[key] = `${value}`;
    if (!Array.isArray(value)) text += `${name}: ${value}\r\n`;
    else if (key === 'cookie' || message._uniqueHeaders?.includes(key)) text += `${name}: ${value.join('; ')}\r\n`;
    else text += value.map((each) => `${name}: ${each}\r\n`).join('');
  }
  return text;
}

/** @param {any} message @param {Record<string, string>} seen @returns {string} the lines about the connection */
function persistence(message, seen) {
  if ('connection' in seen) {
    if (/\bclose\b/i.test(seen.connection)) message._last = true;
    else message.shouldKeepAlive = true;
    return '';
  }
  if (message._removed.has('connection')) {
    message._last = !message.shouldKeepAlive;
    return '';
  }
  const canDelimit = 'content-length' in seen || message.useChunkedEncodingByDefault || message.agent;
  if (!message.shouldKeepAlive || !canDelimit) {
    message._last = true;
    return 'Connection: close\r\n';
  }
  if (message.maxRequestsOnConnectionReached) return 'Connection: close\r\n';
  if (!message._keepAliveTimeout || 'keep-alive' in seen) return 'Connection: keep-alive\r\n';
  const most = message._maxRequestsPerSocket > 0 ? `, max=${message._maxRequestsPerSocket}` : '';
  return `Connection: keep-alive\r\nKeep-Alive: timeout=${Math.floor(message._keepAliveTimeout / 1000)}${most}\r\n`;
}

/** @param {any} message @param {Record<string, string>} seen @returns {string} the line about the body's length */
function framing(message, seen) {
  if ('content-length' in seen) message._contentLength = Number(seen['content-length']);
  if ('content-length' in seen || 'transfer-encoding' in seen || !message._hasBody) return '';
  if (message.useChunkedEncodingByDefault) {
    if (message._contentLength !== null && !('trailer' in seen) && !message._removed.has('content-length')) {
      return `Content-Length: ${message._contentLength}\r\n`;
    }
    if (!message._removed.has('transfer-encoding')) {
      message.chunkedEncoding = true;
      return 'Transfer-Encoding: chunked\r\n';
    }
  }
  message._last = true;
  return '';
}

/** Fixes a message's head. @param {any} message @param {string} firstLine @param {any} [fields] if not its own */
function storeHead(message, firstLine, fields) {
  const pairs = fields ? pairsOf(fields) : [...message._fields.values()];
  for (const [name, value] of fields ? pairs : []) {
    validateHeaderName(name);
    validateHeaderValue(name, value);
  }
  /** @type {Record<string, string>} */
  const seen = Object.create(null);
  let text = `${firstLine}\r\n${linesOf(message, pairs, seen)}`;
  if (message.sendDate && !('date' in seen)) text += `Date: ${new Date().toUTCString()}\r\n`;
  message.chunkedEncoding = /\bchunked\b/i.test(seen['transfer-encoding'] ?? '');
  if (message.chunkedEncoding && (message.statusCode === 204 || message.statusCode === 304)) {
    message.chunkedEncoding = false;
    message.shouldKeepAlive = false;
  }
  text += persistence(message, seen) + framing(message, seen);
  if ('trailer' in seen && !message.chunkedEncoding) {
    throw coded(Error, 'ERR_HTTP_TRAILER_INVALID', 'Trailers are invalid with this transfer encoding');
  }
  message._header = `${text}\r\n`;
  if ('expect' in seen) message._send('');
}

module.exports = {
  hasInvalidCharacter, headersSent, linesOf, pairsOf, storeHead, validateHeaderName, validateHeaderValue,
};
