// https://nodejs.org/api/http.html#class-httpincomingmessage
'use strict';

const { Readable, finished } = /** @type {any} */ (require('./stream'));
const { callable } = require('./_net_common');

/** The fields of which only the first counts: https://nodejs.org/api/http.html#messageheaders */
const singular = new Set([
  'age', 'authorization', 'content-length', 'content-type', 'etag', 'expires', 'from', 'host', 'if-modified-since',
  'if-unmodified-since', 'last-modified', 'location', 'max-forwards', 'proxy-authorization', 'referer', 'retry-after',
  'server', 'user-agent',
]);

/** @param {string[]} raw @param {boolean} joinsAll */
function joined(raw, joinsAll) {
  /** @type {Record<string, any>} */
  const table = {};
  for (let i = 0; i < raw.length; i += 2) {
    const name = raw[i].toLowerCase();
    const value = raw[i + 1];
    if (name === 'set-cookie') (table[name] ??= []).push(value);
    else if (!Object.hasOwn(table, name)) table[name] = value;
    else if (joinsAll || !singular.has(name)) table[name] += (name === 'cookie' ? '; ' : ', ') + value;
  }
  return table;
}

/** @param {string[]} raw */
function distinct(raw) {
  /** @type {Record<string, string[]>} */
  const table = Object.create(null);
  for (let i = 0; i < raw.length; i += 2) (table[raw[i].toLowerCase()] ??= []).push(raw[i + 1]);
  return table;
}

/** @param {any} socket */
function resumeSocket(socket) {
  if (socket?.readable) socket.resume();
}

class IncomingMessage extends Readable {
  /** @param {any} self @param {any} socket */
  static setUp(self, socket) {
    Readable.call(self, { highWaterMark: socket?.readableHighWaterMark });
    self.socket = socket;
    self.httpVersionMajor = null;
    self.httpVersionMinor = null;
    self.httpVersion = null;
    self.complete = false;
    self.rawHeaders = [];
    self.rawTrailers = [];
    self.joinDuplicateHeaders = false;
    self.aborted = false;
    self.upgrade = null;
    self.url = '';
    self.method = null;
    self.statusCode = null;
    self.statusMessage = null;
    self.client = socket;
    self._consuming = false;
    self._dumped = false;
    // A body that nobody has asked for is not read ahead.
    self._readableState.readingMore = true;
  }

  /** @returns {any} */
  get connection() {
    return this.socket;
  }

  set connection(/** @type {any} */ socket) {
    this.socket = socket;
  }

  get headers() {
    return this._headerTable ??= joined(this.rawHeaders.slice(0, this._fieldsTaken), this.joinDuplicateHeaders);
  }

  set headers(/** @type {any} */ table) {
    this._headerTable = table;
  }

  get trailers() {
    return this._trailerTable ?? joined(this.rawTrailers, this.joinDuplicateHeaders);
  }

  set trailers(/** @type {any} */ table) {
    this._trailerTable = table;
  }

  get headersDistinct() {
    return distinct(this.rawHeaders.slice(0, this._fieldsTaken));
  }

  get trailersDistinct() {
    return distinct(this.rawTrailers);
  }

  /** @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this.socket.setTimeout(delay);
    return this;
  }

  _read() {
    if (!this._consuming) this._readableState.readingMore = false;
    this._consuming = true;
    resumeSocket(this.socket);
  }

  /** @param {Error | null} error @param {(error?: Error | null) => void} callback */
  _destroy(error, callback) {
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    // The error is emitted only if something listens for it.
    /** @param {Error | null} cause */
    const report = (cause) => host.nextTick(() => callback(this.listenerCount('error') ? cause : null));
    if (!this.aborted || !this.socket || this.socket.destroyed) {
      report(error);
      return;
    }
    this.socket.destroy(error);
    const stop = finished(this.socket, (/** @type {any} */ failure) => {
      stop();
      report(failure && failure.code !== 'ERR_STREAM_PREMATURE_CLOSE' ? failure : error);
    });
  }

  /** Discards the rest of the body. */
  _dump() {
    if (this._dumped) return;
    this._dumped = true;
    this.removeAllListeners('data');
    this.resume();
  }
}

/** @param {any} message @param {import('./_http_parser').Head} head @param {number | null} [limit] */
function takeHead(message, head, limit) {
  message.httpVersionMajor = head.major;
  message.httpVersionMinor = head.minor;
  message.httpVersion = `${head.major}.${head.minor}`;
  message.rawHeaders = head.fields;
  message._fieldsTaken = 2 * (limit ?? 1000) || Infinity;
  message.upgrade = head.upgrade;
  if (head.method) Object.assign(message, { method: head.method, url: head.url });
  else Object.assign(message, { statusCode: head.status, statusMessage: head.reason });
}

/** @param {any} message @param {import('./_http_parser').Step} step a part of the body, or its end */
function takeBody(message, { body, trailers }) {
  if (body) {
    if (!message._dumped && !message.push(body)) message.socket?.pause();
    return;
  }
  message.complete = true;
  message.rawTrailers = trailers;
  message.push(null);
  resumeSocket(message.socket);
}

module.exports = { IncomingMessage: callable(IncomingMessage), takeBody, takeHead };
