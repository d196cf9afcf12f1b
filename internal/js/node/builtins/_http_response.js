// https://nodejs.org/api/http.html#class-httpserverresponse
'use strict';

const { checkObject, coded } = require('./_errors');
const { callable } = require('./_net_common');
const { hasInvalidCharacter, headersSent, linesOf, pairsOf, storeHead } = require('./_http_head');
const { STATUS_CODES } = require('./_http_names');
const { OutgoingMessage } = require('./_http_outgoing');

/** @this {any} a socket */
function closeResponse() {
  this._httpMessage?._emitClose();
}

class ServerResponse extends OutgoingMessage {
  /** @param {any} self @param {any} request @param {object} [options] */
  static setUp(self, request, options) {
    OutgoingMessage.call(self, options);
    self.req = request;
    self.sendDate = true;
    self._hasBody = request.method !== 'HEAD';
    self._awaitsContinue = false;
    if (request.httpVersionMajor < 1 || request.httpVersionMinor < 1) {
      self.useChunkedEncodingByDefault = /\bchunked\b/i.test(request.headers?.te ?? '');
      self.shouldKeepAlive = false;
    }
  }

  /** @param {any} socket */
  assignSocket(socket) {
    if (socket._httpMessage) {
      throw coded(Error, 'ERR_HTTP_SOCKET_ASSIGNED', 'ServerResponse has an already assigned socket');
    }
    socket._httpMessage = this;
    socket.on('close', closeResponse);
    this.socket = socket;
    this.emit('socket', socket);
    this._flush();
  }

  /** @param {any} socket */
  detachSocket(socket) {
    socket.removeListener('close', closeResponse);
    socket._httpMessage = null;
    this.socket = null;
  }

  /** @param {Function} [callback] */
  writeContinue(callback) {
    this._awaitsContinue = false;
    this._writeRaw('HTTP/1.1 100 Continue\r\n\r\n', 'latin1', callback);
  }

  /** @param {Function} [callback] */
  writeProcessing(callback) {
    this._writeRaw('HTTP/1.1 102 Processing\r\n\r\n', 'latin1', callback);
  }

  /** @param {any} hints @param {Function} [callback] */
  writeEarlyHints(hints, callback) {
    checkObject(hints, 'hints');
    const { link, ...others } = hints;
    if (!link?.length) return;
    const lines = linesOf(this, [['Link', [link].flat().join(', ')], ...pairsOf(others)]);
    this._writeRaw(`HTTP/1.1 103 Early Hints\r\n${lines}\r\n`, 'latin1', callback);
  }

  /** @param {number} code @param {any} [reason] @param {any} [fields] */
  writeHead(code, reason, fields) {
    if (this._header) throw headersSent('write');
    const status = code | 0;
    if (status < 100 || status > 999) {
      throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${code}`);
    }
    this.statusCode = status;
    if (typeof reason === 'string') this.statusMessage = reason;
    else this.statusMessage ||= STATUS_CODES[status] ?? 'unknown';
    const given = typeof reason === 'string' ? fields : fields ?? reason;
    // Fields that are only given here are sent, and not kept.
    const merges = this._fields.size > 0;
    if (merges && Array.isArray(given)) {
      for (const [name] of pairsOf(given)) this._fields.delete(name.toLowerCase());
      for (const [name, value] of pairsOf(given)) this.appendHeader(name, value);
    } else if (merges) {
      for (const [name, value] of pairsOf(given)) this.setHeader(name, value);
    }
    if (hasInvalidCharacter(this.statusMessage)) {
      throw coded(TypeError, 'ERR_INVALID_CHAR', 'Invalid character in statusMessage');
    }
    if (status < 200 || status === 204 || status === 304) this._hasBody = false;
    // The client may send its body all the same, and that would be read as a request.
    if (this._awaitsContinue) this.shouldKeepAlive = false;
    storeHead(this, `HTTP/1.1 ${status} ${this.statusMessage}`, merges ? undefined : given);
    return this;
  }

  _implicitHeader() {
    this.writeHead(/** @type {number} */ (this.statusCode));
  }
}
Object.assign(ServerResponse.prototype, { statusCode: 200, statusMessage: undefined });

module.exports = { ServerResponse: callable(ServerResponse) };
