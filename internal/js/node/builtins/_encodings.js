// The names of https://nodejs.org/api/buffer.html#buffers-and-character-encodings
'use strict';

const { coded } = require('./_errors');

/** @type {Record<string, string | undefined>} */
const names = Object.assign(Object.create(null), {
  utf8: 'utf8', 'utf-8': 'utf8',
  utf16le: 'utf16le', 'utf-16le': 'utf16le', ucs2: 'utf16le', 'ucs-2': 'utf16le',
  latin1: 'latin1', binary: 'latin1',
  ascii: 'ascii', base64: 'base64', hex: 'hex',
  base64url: host.old ? undefined : 'base64url',
});

/** @param {unknown} name @returns {string | undefined} the canonical name, if there is such an encoding */
const findEncoding = (name) => names[/** @type {string} */ (name)] ?? names[String(name).toLowerCase()];

/** @param {unknown} name @returns {string} the canonical name, which by default is UTF-8's */
function checkEncoding(name) {
  const found = name === undefined ? 'utf8' : findEncoding(name);
  if (!found) throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
  return found;
}

module.exports = { checkEncoding, findEncoding };
