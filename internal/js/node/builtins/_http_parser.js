// Reads HTTP/1.1 messages, a step at a time: https://www.rfc-editor.org/rfc/rfc9112
'use strict';

const { METHODS } = require('./_http_names');

/**
 * @typedef {object} Head
 * @property {string} method
 * @property {string} url
 * @property {number} status
 * @property {string} reason
 * @property {number} major
 * @property {number} minor
 * @property {string[]} fields names and values in turn
 * @property {boolean} keepAlive
 * @property {boolean} upgrade
 */

/** @typedef {{head?: Head, body?: any, trailers?: string[], error?: Error}} Step trailers come at each message's end */

const maxHeaderSize = 16384;
const token = /^[\w!#$%&'*+.^`|~-]+$/;

/** @param {string} code @param {string} reason @returns {Step} */
const failure = (code, reason) => ({
  error: Object.assign(new Error(`Parse Error: ${reason}`), { code: `HPE_${code}`, reason }),
});

class Parser {
  /** @type {'start' | 'fields' | 'sized' | 'size' | 'chunk' | 'gap' | 'trailers' | 'unsized' | 'failed'} */
  #state = 'start';
  /** @type {any} */ #bytes;
  #at = 0;
  #line = '';
  #headSize = 0;
  /** How much of a body or a chunk is to come. */
  #left = 0;
  /** @type {any} */ #head;
  /** @type {string[]} */ #fields = [];
  #readsRequests;
  #limit;

  /** @param {'request' | 'response'} kind */
  constructor(kind, limit = maxHeaderSize) {
    this.#readsRequests = kind === 'request';
    this.#limit = limit || maxHeaderSize;
  }

  /** Whether no part of a message has come since the last one ended. */
  get idle() {
    return this.#state === 'start' && !this.#line;
  }

  /** Gives the parser more, once `next` has used up what it had. @param {any} bytes a Buffer */
  feed(bytes) {
    this.#bytes = bytes;
    this.#at = 0;
  }

  /** Takes what has not been read, which after an upgrade is no longer HTTP. */
  rest() {
    const rest = this.#bytes.subarray(this.#at);
    this.#at = this.#bytes.length;
    return rest;
  }

  /** Says that the message whose head was just read has no body, whatever its fields say. */
  skipBody() {
    this.#state = 'sized';
    this.#left = 0;
  }

  /** @returns {Step | undefined} what the end of the input means */
  finish() {
    if (this.#state === 'unsized') return this.#end();
    return this.idle || this.#state === 'failed' ? undefined : failure('INVALID_EOF_STATE', 'Invalid EOF state');
  }

  /** @returns {Step | undefined} nothing if more input is needed */
  next() {
    while (this.#state !== 'failed') {
      if (this.#state === 'sized' && !this.#left) return this.#end();
      if (this.#at === this.#bytes.length) break;
      const inBody = this.#state === 'sized' || this.#state === 'chunk' || this.#state === 'unsized';
      const step = inBody ? this.#readBody() : this.#readLine();
      if (step?.error) this.#state = 'failed';
      if (step) return step;
    }
    return undefined;
  }

  #end() {
    const trailers = this.#fields;
    this.#fields = [];
    this.#headSize = 0;
    this.#state = 'start';
    return { trailers };
  }

  /** @returns {Step} */
  #readBody() {
    const size = Math.min(this.#left, this.#bytes.length - this.#at);
    const body = this.#bytes.subarray(this.#at, this.#at + size);
    this.#at += size;
    this.#left -= size;
    if (this.#state === 'chunk' && !this.#left) this.#state = 'gap';
    return { body };
  }

  /** @returns {Step | undefined} */
  #readLine() {
    const newline = this.#bytes.indexOf(10, this.#at);
    const end = newline < 0 ? this.#bytes.length : newline + 1;
    const text = this.#line + this.#bytes.toString('latin1', this.#at, end);
    this.#headSize += end - this.#at;
    this.#at = end;
    this.#line = newline < 0 ? text : '';
    const wrongStart = this.#state === 'start' ? this.#checkStart(text) : undefined;
    if (wrongStart) return wrongStart;
    if (this.#headSize > this.#limit) return failure('HEADER_OVERFLOW', 'Header overflow');
    if (newline < 0) return undefined;
    if (!text.endsWith('\r\n')) return failure('CR_EXPECTED', 'Missing expected CR');
    const line = text.slice(0, -2);
    switch (this.#state) {
      case 'start':
        return line ? this.#readStart(line) : undefined;
      case 'size':
        return this.#readSize(line);
      case 'gap':
        this.#state = 'size';
        return line ? failure('STRICT', 'Expected LF after chunk data') : undefined;
      default:
        if (line) return this.#readField(line);
        return this.#state === 'fields' ? this.#endHead() : this.#end();
    }
  }

  /** What cannot begin a message is refused before its line is whole. @param {string} text */
  #checkStart(text) {
    if (text === '\r' || text === '\r\n') return undefined;
    /** @param {string} word */
    const fits = (word) => text.startsWith(word) || word.startsWith(text);
    if (!this.#readsRequests) {
      return fits('HTTP/') ? undefined : failure('INVALID_CONSTANT', 'Expected HTTP/, RTSP/ or ICE/');
    }
    const known = METHODS.includes(text.slice(0, text.indexOf(' '))) || METHODS.some((name) => name.startsWith(text));
    return known ? undefined : failure('INVALID_METHOD', 'Invalid method encountered');
  }

  /** @param {string} line */
  #readStart(line) {
    const form = this.#readsRequests ? /^(\S+) +(\S+) HTTP\/(\d)\.(\d)$/ : /^HTTP\/(\d)\.(\d) (\d{3})(?: (.*))?$/s;
    const parts = form.exec(line);
    if (!parts) {
      if (this.#readsRequests) return failure('INVALID_CONSTANT', 'Expected HTTP/, RTSP/ or ICE/');
      return failure('INVALID_STATUS', 'Invalid status code');
    }
    this.#head = this.#readsRequests
      ? { method: parts[1], url: parts[2], major: Number(parts[3]), minor: Number(parts[4]) }
      : { major: Number(parts[1]), minor: Number(parts[2]), status: Number(parts[3]), reason: parts[4] ?? '' };
    this.#state = 'fields';
    return undefined;
  }

  /** @param {string} line */
  #readField(line) {
    const colon = line.indexOf(':');
    const name = line.slice(0, colon);
    if (colon < 0 || !token.test(name)) return failure('INVALID_HEADER_TOKEN', 'Invalid header token');
    this.#fields.push(name, line.slice(colon + 1).trim());
    return undefined;
  }

  /** @param {string} line */
  #readSize(line) {
    if (!/^[\da-f]+(;|$)/i.test(line)) return failure('INVALID_CHUNK_SIZE', 'Invalid character in chunk size');
    this.#left = parseInt(line, 16);
    this.#headSize = 0;
    this.#state = this.#left ? 'chunk' : 'trailers';
    return undefined;
  }

  /** https://www.rfc-editor.org/rfc/rfc9112#name-message-body-length @returns {Step} */
  #endHead() {
    const head = this.#head;
    const fields = this.#fields;
    /** @type {Record<string, string | undefined>} */
    const known = Object.create(null);
    for (let i = 0; i < fields.length; i += 2) {
      const name = fields[i].toLowerCase();
      known[name] = name in known ? `${known[name]},${fields[i + 1]}` : fields[i + 1];
    }
    const { connection = '', 'content-length': length, 'transfer-encoding': coding } = known;
    if (length?.includes(',')) return failure('UNEXPECTED_CONTENT_LENGTH', 'Duplicate Content-Length');
    if (length !== undefined && !/^\d+$/.test(length)) {
      return failure('INVALID_CONTENT_LENGTH', 'Invalid character in Content-Length');
    }
    if (length && coding) {
      return failure('INVALID_TRANSFER_ENCODING', "Transfer-Encoding can't be present with Content-Length");
    }
    const { status } = head;
    this.#fields = [];
    this.#headSize = 0;
    this.#state = 'sized';
    this.#left = Number(length ?? 0);
    if (status < 200 || status === 204 || status === 304) {
      this.#left = 0;
    } else if (coding && /\bchunked$/i.test(coding)) {
      this.#state = 'size';
    } else if (!length && !this.#readsRequests) {
      this.#state = 'unsized';
      this.#left = Infinity;
    }
    const persists = head.major > 0 && head.minor > 0 ? !/\bclose\b/i.test(connection) : /keep-alive/i.test(connection);
    const offersUpgrade = 'upgrade' in known && /\bupgrade\b/i.test(connection);
    head.fields = fields;
    head.keepAlive = persists && this.#state !== 'unsized';
    head.upgrade = head.method === 'CONNECT' || offersUpgrade && (this.#readsRequests || status === 101);
    return { head };
  }
}

module.exports = { Parser, maxHeaderSize, token };
