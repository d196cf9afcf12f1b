// https://nodejs.org/api/http.html#class-httpoutgoingmessage
'use strict';

const Stream = /** @type {any} */ (require('./stream'));
const { Buffer } = require('./buffer');
const { checkType, coded, invalidType } = require('./_errors');
const { callable } = require('./_net_common');
const { headersSent, linesOf, pairsOf, validateHeaderName, validateHeaderValue } = require('./_http_head');

/** @param {any} message @param {Error} error @param {Function} [callback] */
function failWrite(message, error, callback) {
  if (message.destroyed) {
    if (callback) host.nextTick(callback, error);
    return;
  }
  host.nextTick(() => {
    callback?.(error);
    if (!message._closed) message.emit('error', error);
  });
}

const afterEnd = () => coded(Error, 'ERR_STREAM_WRITE_AFTER_END', 'write after end');

/** @param {any} message @param {boolean} isWhole */
function checkLength(message, isWhole) {
  const { _bodySize: size, _contentLength: promised } = message;
  if (!message.strictContentLength || !message._hasBody || message.chunkedEncoding || promised === null) return;
  if (isWhole ? size === promised : size <= promised) return;
  const text = `Response body's content-length of ${size} byte(s) does not match the content-length of ${promised}`;
  throw coded(Error, 'ERR_HTTP_CONTENT_LENGTH_MISMATCH', `${text} byte(s) set in header`);
}

/**
 * @param {any} message @param {any} chunk @param {string | undefined} encoding @param {Function | undefined} callback
 * @param {boolean} isLast @returns {boolean} whether there is room for more
 */
function writeBody(message, chunk, encoding, callback, isLast) {
  if (chunk === null) throw coded(TypeError, 'ERR_STREAM_NULL_VALUES', 'May not write null values to stream');
  if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) {
    throw invalidType('chunk', 'of type string or an instance of Buffer or Uint8Array', chunk);
  }
  if (message.finished || message.destroyed) {
    const destroyed = () => coded(Error, 'ERR_STREAM_DESTROYED', 'Cannot call write after a stream was destroyed');
    failWrite(message, message.finished ? afterEnd() : destroyed(), callback);
    return false;
  }
  const size = typeof chunk === 'string' ? Buffer.byteLength(chunk, encoding) : chunk.length;
  if (!message._header) {
    if (isLast) message._contentLength = size;
    message._implicitHeader();
  }
  message._bodySize += size;
  checkLength(message, isLast);
  if (!message._hasBody) {
    if (message._rejectsBody) {
      const text = 'Adding content for this request method or response status is not allowed.';
      throw coded(Error, 'ERR_HTTP_BODY_NOT_ALLOWED', text);
    }
    if (callback) host.nextTick(callback);
    return true;
  }
  // The writes of one tick leave together.
  const { socket } = message;
  if (!isLast && socket && !socket.writableCorked) {
    socket.cork();
    host.nextTick(() => socket.uncork());
  }
  if (!message.chunkedEncoding || !size) return message._send(chunk, encoding, callback);
  message._send(`${size.toString(16)}\r\n`, 'latin1');
  message._send(chunk, encoding);
  return message._send('\r\n', 'latin1', callback);
}

/** Writes what has waited for a socket. @param {any} message */
function sendBacklog(message) {
  const { socket } = message;
  let hasRoom = true;
  socket.cork();
  message.outputSize = 0;
  for (const { data, encoding, callback } of message.outputData.splice(0)) {
    hasRoom = socket.write(data, encoding, callback);
  }
  socket.uncork();
  return hasRoom;
}

class OutgoingMessage extends Stream {
  /** @param {any} self @param {any} [options] */
  static setUp(self, options) {
    Stream.call(self);
    self.outputData = [];
    self.outputSize = 0;
    self.writable = true;
    self.destroyed = false;
    self.finished = false;
    self.chunkedEncoding = false;
    self.shouldKeepAlive = true;
    self.useChunkedEncodingByDefault = true;
    self.sendDate = false;
    self.strictContentLength = false;
    self.socket = null;
    self._header = null;
    self._headerSent = false;
    self._hasBody = true;
    self._last = false;
    self._closed = false;
    self._contentLength = null;
    self._trailer = '';
    self._bodySize = 0;
    self._corks = 0;
    self._needsDrain = false;
    self._failure = null;
    self._fields = new Map();
    self._removed = new Set();
    self._highWaterMark = options?.highWaterMark ?? Stream.getDefaultHighWaterMark(false);
    self._rejectsBody = options?.rejectNonStandardBodyWrites;
  }

  /** @returns {any} */
  get connection() {
    return this.socket;
  }

  set connection(/** @type {any} */ socket) {
    this.socket = socket;
  }

  get headersSent() {
    return Boolean(this._header);
  }

  get closed() {
    return this._closed;
  }

  get errored() {
    return this._failure;
  }

  get writableEnded() {
    return this.finished;
  }

  get writableFinished() {
    return this.finished && this.writableLength === 0;
  }

  get writableLength() {
    return this.outputSize + (this.socket?.writableLength ?? 0);
  }

  get writableHighWaterMark() {
    return this.socket?.writableHighWaterMark ?? this._highWaterMark;
  }

  get writableNeedDrain() {
    return !this.destroyed && !this.finished && this._needsDrain;
  }

  get writableCorked() {
    return this._corks;
  }

  get writableObjectMode() {
    return false;
  }

  /** @param {string} name @param {unknown} value */
  setHeader(name, value) {
    if (this._header) throw headersSent('set');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    this._fields.set(name.toLowerCase(), [name, value]);
    return this;
  }

  /** @param {any} headers */
  setHeaders(headers) {
    if (this._header) throw headersSent('set');
    if (Array.isArray(headers) || typeof headers?.keys !== 'function' || typeof headers.get !== 'function') {
      throw invalidType('headers', 'an instance of Headers or Map', headers);
    }
    const cookies = [];
    for (const [name, value] of headers) {
      if (name === 'set-cookie') cookies.push(value);
      else this.setHeader(name, value);
    }
    return cookies.length ? this.setHeader('set-cookie', cookies.flat()) : this;
  }

  /** @param {string} name @param {unknown} value */
  appendHeader(name, value) {
    if (this._header) throw headersSent('append');
    validateHeaderName(name);
    validateHeaderValue(name, value);
    const field = this._fields.get(name.toLowerCase());
    if (!field) return this.setHeader(name, value);
    field[1] = [field[1], value].flat();
    return this;
  }

  /** @param {string} name */
  getHeader(name) {
    checkType(name, 'name', 'string');
    return this._fields.get(name.toLowerCase())?.[1];
  }

  /** @param {string} name */
  hasHeader(name) {
    checkType(name, 'name', 'string');
    return this._fields.has(name.toLowerCase());
  }

  getHeaderNames() {
    return [...this._fields.keys()];
  }

  getRawHeaderNames() {
    return [...this._fields.values()].map(([name]) => name);
  }

  getHeaders() {
    const table = Object.create(null);
    for (const [key, [, value]] of this._fields) table[key] = value;
    return table;
  }

  /** @param {string} name */
  removeHeader(name) {
    checkType(name, 'name', 'string');
    if (this._header) throw headersSent('remove');
    const key = name.toLowerCase();
    if (key === 'date') this.sendDate = false;
    this._removed.add(key);
    this._fields.delete(key);
  }

  /** @param {unknown} fields */
  addTrailers(fields) {
    const pairs = pairsOf(fields);
    for (const [name, value] of pairs) {
      validateHeaderName(name, 'Trailer name');
      validateHeaderValue(name, value);
    }
    this._trailer = linesOf(this, pairs);
  }

  flushHeaders() {
    if (!this._header) this._implicitHeader();
    this._send('');
  }

  /** @param {unknown} chunk @param {any} [encoding] @param {Function} [callback] */
  write(chunk, encoding, callback) {
    const hasRoom = typeof encoding === 'function'
      ? writeBody(this, chunk, undefined, encoding, false)
      : writeBody(this, chunk, encoding, callback, false);
    if (!hasRoom) this._needsDrain = true;
    return hasRoom;
  }

  /** @param {any[]} args a chunk, its encoding and a callback, each optional */
  end(...args) {
    const callback = args.find((arg) => typeof arg === 'function');
    const [chunk, encoding] = args.map((arg) => arg === callback ? undefined : arg);
    if (this.finished) {
      if (chunk) failWrite(this, afterEnd(), callback);
      else if (callback && !this.writableFinished) this.on('finish', callback);
      else callback?.(coded(Error, 'ERR_STREAM_ALREADY_FINISHED', 'Cannot call end after a stream was finished'));
      return this;
    }
    this.socket?.cork();
    if (chunk) {
      writeBody(this, chunk, encoding, undefined, true);
    } else if (!this._header) {
      this._contentLength = 0;
      this._implicitHeader();
    }
    if (callback) this.once('finish', callback);
    checkLength(this, true);
    const finish = () => this.socket?._hadError || this.emit('finish');
    if (this._hasBody && this.chunkedEncoding) this._send(`0\r\n${this._trailer}\r\n`, 'latin1', finish);
    else if (!this._headerSent || this.writableLength || chunk) this._send('', 'latin1', finish);
    else host.nextTick(finish);
    for (let corks = this.socket?.writableCorked; corks > 0; corks--) this.socket.uncork();
    this._corks = 0;
    this.finished = true;
    if (!this.outputData.length && this.socket?._httpMessage === this) this.emit('prefinish');
    return this;
  }

  cork() {
    this._corks++;
    this.socket?.cork();
  }

  uncork() {
    this._corks = Math.max(this._corks - 1, 0);
    this.socket?.uncork();
  }

  /** @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    if (callback) this.on('timeout', callback);
    this._withSocket((socket) => socket.setTimeout(delay));
    return this;
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this._failure = error;
    this._withSocket((socket) => socket.destroy(error));
    return this;
  }

  pipe() {
    this.emit('error', coded(Error, 'ERR_STREAM_CANNOT_PIPE', 'Cannot pipe, not readable'));
  }

  /** @param {(socket: any) => void} use */
  _withSocket(use) {
    if (this.socket) use(this.socket);
    else this.once('socket', use);
  }

  /** Sends data, behind the head if that has yet to go. @param {any} data @param {string} [encoding] */
  _send(data, encoding, /** @type {Function | undefined} */ callback = undefined) {
    if (!this._headerSent && this._header) {
      this._headerSent = true;
      if (data === '') return this._writeRaw(this._header, 'latin1', callback);
      this._writeRaw(this._header, 'latin1');
    }
    return this._writeRaw(data, encoding, callback);
  }

  /** @param {any} data @param {string} [encoding] @param {Function} [callback] @returns {boolean} */
  _writeRaw(data, encoding, callback) {
    const { socket } = this;
    if (socket?.destroyed) return false;
    if (socket?._httpMessage === this && socket.writable) {
      if (this.outputData.length) sendBacklog(this);
      return socket.write(data, encoding, callback);
    }
    this.outputData.push({ data, encoding, callback });
    this.outputSize += data.length;
    return this.outputSize < this._highWaterMark;
  }

  /** Is called when the message has been given its socket. */
  _flush() {
    if (!this.socket?.writable) return;
    for (let i = 0; i < this._corks; i++) this.socket.cork();
    const hasRoom = this.outputData.length > 0 && sendBacklog(this);
    if (this.finished) this.emit('prefinish');
    else if (hasRoom) this._drained();
  }

  _drained() {
    if (this.finished || !this._needsDrain) return;
    this._needsDrain = false;
    this.emit('drain');
  }

  _emitClose() {
    if (this._closed) return;
    this.destroyed = true;
    this._closed = true;
    this.emit('close');
  }
}

module.exports = { OutgoingMessage: callable(OutgoingMessage) };
