// A server's side of one connection: it reads requests, and gives the socket to their responses in turn.
'use strict';

const { connectionReset } = require('./_net_common');
const { sequel } = require('./_net_wire');
const { takeBody, takeHead } = require('./_http_incoming');
const { STATUS_CODES } = require('./_http_names');
const { Parser } = require('./_http_parser');

/** @type {Record<string, number>} */
const statusOfError = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 };

class Connection {
  /** @type {any} the request that is being read */ request;
  /** @type {number | undefined} when it began, in nanoseconds */ since = host.now();

  /** @type {any[]} the requests whose responses have not finished */ #unanswered = [];
  /** @type {any[]} the responses that wait for the socket */ #waiting = [];
  #count = 0;
  #isKeptAlive = false;
  #server;
  #parser;
  #listeners;

  /** @param {any} server @param {any} socket */
  constructor(server, socket) {
    this.#server = server;
    this.socket = socket;
    this.#parser = new Parser('request', server.maxHeaderSize);
    this.#listeners = {
      data: (/** @type {Uint8Array} */ bytes) => this.#receive(bytes, false),
      error: (/** @type {Error} */ error) => this.fail(error),
      end: () => this.#ended(),
      close: () => this.#closed(),
      drain: () => socket._httpMessage?._drained(),
      timeout: () => this.#timedOut(),
      pause: () => socket._tap && socket._handle?.setReading(false),
      resume: () => socket._tap && socket.readable && !socket.isPaused() && socket._handle?.setReading(true),
    };
    socket.server = server;
    if (server.timeout) socket.setTimeout?.(server.timeout);
    for (const [type, listener] of Object.entries(this.#listeners)) socket.on(type, listener);
    if (socket._handle) socket._tap = (/** @type {Uint8Array} */ bytes) => this.#receive(bytes, true);
    server._open.add(this);
  }

  get idle() {
    const response = this.socket._httpMessage;
    return this.since === undefined && (!response || response.finished);
  }

  /** @param {any} error */
  fail(error) {
    const { socket } = this;
    socket.removeListener('error', this.#listeners.error).on('error', () => {});
    if (this.#server.emit('clientError', error, socket)) return;
    if (socket.writable && !socket._httpMessage?._headerSent) {
      const status = statusOfError[error.code] ?? 400;
      socket.write(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
    socket.destroy(error);
  }

  /** @param {Uint8Array} bytes @param {boolean} isDirect whether they come straight from the loop */
  #receive(bytes, isDirect) {
    this.since ??= host.now();
    this.#parser.feed(bytes);
    this.#parse(isDirect);
  }

  /** @param {boolean} isDirect */
  #parse(isDirect) {
    for (let step = this.#parser.next(); step; step = this.#parser.next()) {
      if (step.error) return this.fail(step.error);
      if (step.head) {
        this.#begin(step.head);
        if (this.request.upgrade) return this.#upgrade();
      } else if (step.body && isDirect) {
        // Ticks and microtasks run after each part of a body, but not after a head or an end.
        sequel('request body', () => this.#parse(true));
        return takeBody(this.request, step);
      } else {
        if (step.trailers) this.since = undefined;
        takeBody(this.request, step);
      }
    }
    return undefined;
  }

  /** @param {import('./_http_parser').Head} head */
  #begin(head) {
    const server = this.#server;
    const { socket } = this;
    const request = new server._classes.IncomingMessage(socket);
    request.joinDuplicateHeaders = server.joinDuplicateHeaders;
    takeHead(request, head, server.maxHeadersCount);
    this.request = request;
    this.since ??= host.now();
    if (this.#isKeptAlive) socket.setTimeout(server.timeout || 0);
    this.#isKeptAlive = false;
    request.upgrade &&= head.method === 'CONNECT' || Boolean(server.shouldUpgradeCallback(request));
    if (request.upgrade) return;

    const { rejectNonStandardBodyWrites } = server;
    const options = { highWaterMark: socket.writableHighWaterMark, rejectNonStandardBodyWrites };
    const response = new server._classes.ServerResponse(request, options);
    response.shouldKeepAlive = head.keepAlive;
    response._keepAliveTimeout = server.keepAliveTimeout;
    response._maxRequestsPerSocket = server.maxRequestsPerSocket;
    response._uniqueHeaders = server._uniqueHeaders;
    this.#unanswered.push(request);
    if (socket._httpMessage) this.#waiting.push(response);
    else response.assignSocket(socket);
    response.on('finish', () => this.#answered(request, response));
    if (request.httpVersion === '1.1') this.#screen(request, response);
    else server.emit('request', request, response);
  }

  /** Applies the rules of HTTP/1.1 that may keep a request from the listeners. @param {any} request */
  #screen(request, /** @type {any} */ response) {
    const server = this.#server;
    const { expect, host: name } = request.headers;
    const limit = server.maxRequestsPerSocket || Infinity;
    response.maxRequestsOnConnectionReached = ++this.#count >= limit;
    if (name === undefined && server.requireHostHeader) {
      response.writeHead(400, ['Connection', 'close']).end();
    } else if (this.#count > limit) {
      server.emit('dropRequest', request, this.socket);
      response.writeHead(503).end();
    } else if (expect === undefined) {
      server.emit('request', request, response);
    } else if (/\b100-continue\b/i.test(expect)) {
      response._awaitsContinue = true;
      if (server.emit('checkContinue', request, response)) return;
      response.writeContinue();
      server.emit('request', request, response);
    } else if (!server.emit('checkExpectation', request, response)) {
      response.writeHead(417).end();
    }
  }

  #upgrade() {
    const { request, socket } = this;
    takeBody(request, { trailers: [] });
    for (const [type, listener] of Object.entries(this.#listeners)) socket.removeListener(type, listener);
    socket._tap = undefined;
    this.#server._open.delete(this);
    socket.readableFlowing = null;
    const type = request.method === 'CONNECT' ? 'connect' : 'upgrade';
    if (!this.#server.emit(type, request, socket, this.#parser.rest())) socket.destroy();
  }

  /** @param {any} request @param {any} response */
  #answered(request, response) {
    const { socket } = this;
    const { keepAliveTimeout, keepAliveTimeoutBuffer } = this.#server;
    this.#unanswered.shift();
    if (!request._consuming) request._dump();
    response.detachSocket(socket);
    host.nextTick(() => response._emitClose());
    if (response._last) {
      if (socket.destroySoon) socket.destroySoon();
      else socket.end();
    } else if (this.#waiting.length) {
      this.#waiting.shift().assignSocket(socket);
    } else if (keepAliveTimeout && socket.setTimeout) {
      socket.setTimeout(keepAliveTimeout + keepAliveTimeoutBuffer);
      this.#isKeptAlive = true;
    }
  }

  #ended() {
    const error = this.#parser.finish()?.error;
    const last = this.#waiting.at(-1) ?? this.socket._httpMessage;
    if (error) this.fail(error);
    else if (last && this.#server.httpAllowHalfOpen) last._last = true;
    else this.socket.end();
  }

  #closed() {
    this.#server._open.delete(this);
    for (const request of this.#unanswered.splice(0)) request.destroy(connectionReset('aborted'));
  }

  #timedOut() {
    const { request, socket } = this;
    const listeners = [request?.complete ? undefined : request, socket._httpMessage, this.#server];
    if (!listeners.map((target) => target?.emit('timeout', socket)).includes(true)) socket.destroy();
  }
}

module.exports = { Connection };
