// https://nodejs.org/api/util.html#class-utilmimetype, which follows https://mimesniff.spec.whatwg.org/
'use strict';

const { coded } = require('./_errors');

const notToken = /[^!#$%&'*+\-.^_`|~A-Za-z0-9]/;
const notText = /[^\t -~\x80-\xff]/;

/** @param {string} part @param {string} text @param {string} whole @returns {string} the text, if it is valid */
function checked(part, text, whole = text, forbidden = notToken) {
  const at = text.search(forbidden);
  if (at < 0 && (text || forbidden === notText)) return text;
  const message = `The MIME syntax for a ${part} in "${whole}" is invalid${at < 0 ? '' : ` at ${at}`}`;
  throw coded(TypeError, 'ERR_INVALID_MIME_SYNTAX', message);
}

class MIMEParams {
  /** @type {Map<string, string>} */
  #values = new Map();

  /** @param {string} name */
  get(name) {
    return this.#values.get(name) ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.#values.has(name);
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    this.#values.set(checked('parameter name', `${name}`), checked('parameter value', `${value}`, value, notText));
  }

  /** @param {string} name */
  delete(name) {
    this.#values.delete(name);
  }

  entries() {
    return this.#values.entries();
  }

  keys() {
    return this.#values.keys();
  }

  values() {
    return this.#values.values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return Array.from(this, ([name, value]) =>
      `${name}=${!value || notToken.test(value) ? `"${value.replace(/["\\]/g, '\\$&')}"` : value}`).join(';');
  }

  toJSON() {
    return this.toString();
  }
}

class MIMEType {
  #type;
  #subtype;
  #params = new MIMEParams();

  /** @param {string} input */
  constructor(input) {
    const text = `${input}`;
    const [, type = '', subtype = '', rest = ''] = /^([^/]*)\/([^;]*)(.*)$/s.exec(text.trim()) ?? [];
    this.#type = checked('type', type, text).toLowerCase();
    this.#subtype = checked('subtype', subtype.trimEnd(), text).toLowerCase();
    for (const [, key, quoted, bare] of rest.matchAll(/;\s*([^;=]*)=(?:"((?:\\.?|[^"\\])*)"?[^;]*|([^;]*))/gs)) {
      const name = key.toLowerCase();
      const value = quoted?.replace(/\\(.)/gs, '$1') ?? bare.trimEnd();
      const valid = name && !notToken.test(name) && !notText.test(value) && (value || quoted === '');
      if (valid && !this.#params.has(name)) this.#params.set(name, value);
    }
  }

  get type() {
    return this.#type;
  }

  set type(value) {
    this.#type = checked('type', `${value}`).toLowerCase();
  }

  get subtype() {
    return this.#subtype;
  }

  set subtype(value) {
    this.#subtype = checked('subtype', `${value}`).toLowerCase();
  }

  get essence() {
    return `${this.#type}/${this.#subtype}`;
  }

  get params() {
    return this.#params;
  }

  toString() {
    const params = this.#params.toString();
    return params ? `${this.essence};${params}` : this.essence;
  }

  toJSON() {
    return this.toString();
  }
}

module.exports = { MIMEParams, MIMEType };
