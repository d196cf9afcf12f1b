// A client's use of a socket for one request: it reads the response, and then frees the socket or closes it.
'use strict';

const { connectionReset } = require('./_net_common');
const { IncomingMessage, takeBody, takeHead } = require('./_http_incoming');
const { Parser } = require('./_http_parser');

class Exchange {
  #request;
  #socket;
  #parser;
  #listeners;

  /** @param {any} request @param {any} socket */
  constructor(request, socket) {
    this.#request = request;
    this.#socket = socket;
    this.#parser = new Parser('response', request.maxHeaderSize);
    this.#listeners = {
      error: (/** @type {Error} */ error) => this.#fail(error),
      data: (/** @type {Uint8Array} */ bytes) => this.#receive(bytes),
      end: () => this.#ended(),
      close: () => this.#closed(),
      drain: () => request._drained(),
      timeout: () => this.#timedOut(),
    };
    request.socket = socket;
    socket._httpMessage = request;
    for (const [type, listener] of Object.entries(this.#listeners)) socket.on(type, listener);
  }

  /** @param {string[]} types */
  #stopListening(types = Object.keys(this.#listeners)) {
    for (const type of types) this.#socket.removeListener(type, Reflect.get(this.#listeners, type));
  }

  /** @param {Error} error */
  #fail(error) {
    this.#socket._hadError = true;
    this.#request.emit('error', error);
    this.#endInput();
    this.#stopListening(['data', 'end']);
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    const request = this.#request;
    this.#parser.feed(bytes);
    for (let step = this.#parser.next(); step; step = this.#parser.next()) {
      if (step.error) {
        this.#socket.destroy();
        this.#fail(step.error);
      } else if (step.head) {
        this.#begin(step.head);
      } else if (request.res) {
        takeBody(request.res, step);
      }
      if (!request.res?.complete) continue;
      if (request.res.upgrade) this.#upgrade();
      else this.#stopListening(['data', 'end', 'drain']);
      return;
    }
  }

  /** @param {import('./_http_parser').Head} head */
  #begin(head) {
    const request = this.#request;
    const response = new IncomingMessage(this.#socket);
    response.joinDuplicateHeaders = request.joinDuplicateHeaders;
    takeHead(response, head, request.maxHeadersCount);
    response.upgrade ||= request.method === 'CONNECT';
    if (response.upgrade || request.method === 'HEAD') this.#parser.skipBody();
    if (!response.upgrade && head.status < 200 && head.status !== 101) {
      if (head.status === 100) request.emit('continue');
      const { statusCode, statusMessage, httpVersion, httpVersionMajor, httpVersionMinor, headers } = response;
      const version = { httpVersion, httpVersionMajor, httpVersionMinor };
      request.emit('information', { statusCode, statusMessage, ...version, headers, rawHeaders: head.fields });
      return;
    }
    request.res = response;
    if (response.upgrade) return;
    request.shouldKeepAlive &&= head.keepAlive;
    response.req = request;
    response.on('end', () => this.#responseEnded());
    request.on('finish', () => request.shouldKeepAlive && response.readableEnded && this.#free());
    if (request.aborted || !request.emit('response', response)) response._dump();
  }

  #upgrade() {
    const request = this.#request;
    const socket = this.#socket;
    const type = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!request.listenerCount(type)) {
      socket.destroy();
      return;
    }
    this.#stopListening();
    socket.emit('agentRemove');
    socket._httpMessage = null;
    socket.readableFlowing = null;
    request.emit(type, request.res, socket, this.#parser.rest());
    request._emitClose();
  }

  #responseEnded() {
    const request = this.#request;
    const socket = this.#socket;
    if (request.shouldKeepAlive) {
      if (request.writableFinished && !request.res.aborted) this.#free();
    } else if (socket.writable) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    }
  }

  #free() {
    const request = this.#request;
    if (request.destroyed) return;
    if (request._hasTimeout) this.#socket.setTimeout(0);
    this.#stopListening();
    request.destroyed = true;
    request.res.socket = null;
    host.nextTick(() => {
      request._emitClose();
      this.#socket.emit('free');
    });
  }

  #timedOut() {
    const request = this.#request;
    if (request._hasTimeout && !request._timedOut) {
      request._timedOut = true;
      request.emit('timeout');
    }
    request.res?.emit('timeout');
  }

  /** The end of the input is that of a body with no stated length. */
  #endInput() {
    const step = this.#parser.finish();
    if (step?.trailers) takeBody(this.#request.res, step);
  }

  #hangUpIfUnanswered() {
    if (this.#request.res || this.#socket._hadError) return;
    this.#socket._hadError = true;
    this.#request.emit('error', connectionReset('socket hang up'));
  }

  #ended() {
    this.#hangUpIfUnanswered();
    this.#endInput();
    this.#socket.destroy();
  }

  #closed() {
    const request = this.#request;
    const response = request.res;
    request.destroyed = true;
    if (response?.readable && !response.complete) response.destroy(connectionReset('aborted'));
    this.#hangUpIfUnanswered();
    request._emitClose();
  }
}

module.exports = { Exchange };
