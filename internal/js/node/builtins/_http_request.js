// https://nodejs.org/api/http.html#class-httpclientrequest
'use strict';

const net = require('./net');
const { Buffer } = require('./buffer');
const { addAbortSignal, finished } = /** @type {any} */ (require('./stream'));
const { checkType, coded, invalidType } = require('./_errors');
const { callable, connectionReset } = require('./_net_common');
const { Exchange } = require('./_http_exchange');
const { headersSent, storeHead, validateHeaderName } = require('./_http_head');
const { OutgoingMessage } = require('./_http_outgoing');

const context = host.asyncContext();

/** The methods whose requests are not expected to have a body. */
const bodiless = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

/** @param {URL} url */
function optionsOf({ protocol, hostname, port, pathname, search, username, password }) {
  const auth = username || password ? `${decodeURIComponent(username)}:${decodeURIComponent(password)}` : undefined;
  return { protocol, hostname: hostname.replace(/^\[|\]$/g, ''), port, path: pathname + search, auth };
}

/** @param {any[]} args a URL, options and a callback, each optional @returns {[any, Function | undefined]} */
function readArguments(args) {
  const callback = args.find((arg) => typeof arg === 'function');
  const [first, second] = args.filter((arg) => arg !== callback);
  const url = typeof first === 'string' ? new URL(first) : first;
  return [url instanceof URL ? { ...optionsOf(url), ...second } : { ...first }, callback];
}

/** @param {any} options */
function agentFor({ agent, createConnection, _defaultAgent = /** @type {any} */ (require('./http')).globalAgent }) {
  if (agent === false) return new _defaultAgent.constructor();
  if (agent === undefined || agent === null) return createConnection ? undefined : _defaultAgent;
  if (typeof agent.addRequest === 'function') return agent;
  throw invalidType('options.agent', 'one of Agent-like Object, undefined, or false', agent);
}

/** @param {any} request @param {any} options @param {number} defaultPort */
function addFields(request, { headers, auth, host: name, port, setDefaultHeaders = true, setHost }, defaultPort) {
  if (!setDefaultHeaders) request._removed = new Set(['connection', 'content-length', 'transfer-encoding']);
  if (Array.isArray(headers)) {
    storeHead(request, `${request.method} ${request.path} HTTP/1.1`, headers);
    return;
  }
  for (const [field, value] of Object.entries(headers ?? {})) request.setHeader(field, value);
  if ((setHost ?? setDefaultHeaders) && !request.getHeader('host')) {
    const literal = net.isIPv6(name) ? `[${name}]` : name;
    request.setHeader('Host', Number(port) === defaultPort ? literal : `${literal}:${port}`);
  }
  if (auth && !request.getHeader('authorization')) {
    request.setHeader('Authorization', `Basic ${Buffer.from(auth).toString('base64')}`);
  }
  if (request.getHeader('expect')) request._implicitHeader();
}

/** @param {any} request @param {any} options */
function connectWithoutAgent(request, options) {
  let isDone = false;
  /** @param {Error | null} error @param {unknown} [socket] */
  const done = (error, socket) => {
    if (!isDone) request.onSocket(socket, error);
    isDone = true;
  };
  const socket = options.createConnection({ ...options, path: options.socketPath }, done);
  if (socket) done(null, socket);
}

/** Ends a request that was destroyed before it had a socket. @param {any} request @param {any} socket */
function abandon(request, socket, /** @type {Error | undefined} */ error) {
  const close = () => {
    if (error || !request.aborted) request.emit('error', error ?? connectionReset('socket hang up'));
    request._emitClose();
  };
  request.destroyed = true;
  if (socket && (!request.agent || socket.destroyed)) {
    finished(socket.destroy(error), close);
    return;
  }
  socket?.emit('free');
  close();
}

class ClientRequest extends OutgoingMessage {
  /** @param {any} self @param {unknown[]} args */
  static setUp(self, ...args) {
    if (host.old) host.notModelled("Node 10's http");
    const [{ signal, ...options }, callback] = readArguments(args);
    OutgoingMessage.call(self, options);
    if (options.insecureHTTPParser) host.notModelled('the option insecureHTTPParser of http.request');
    const agent = agentFor(options);
    const expected = agent?.protocol ?? 'http:';
    if (options.path && /[^!-\xff]/.test(options.path)) {
      throw coded(TypeError, 'ERR_UNESCAPED_CHARACTERS', 'Request path contains unescaped characters');
    }
    if ((options.protocol || 'http:') !== expected) {
      const message = `Protocol "${options.protocol || 'http:'}" not supported. Expected "${expected}"`;
      throw coded(TypeError, 'ERR_INVALID_PROTOCOL', message);
    }
    checkType(options.method ?? '', 'options.method', 'string');
    if (options.method) validateHeaderName(options.method, 'Method');
    if (options.timeout !== undefined) checkType(options.timeout, 'timeout', 'number');
    const defaultPort = options.defaultPort || agent?.defaultPort || 80;
    options.port ||= defaultPort;
    options.host = options.hostname || options.host || 'localhost';

    self.agent = agent;
    self.method = options.method?.toUpperCase() || 'GET';
    self.path = options.path || '/';
    self.host = options.host;
    self.protocol = expected;
    self.timeout = options.timeout;
    self.maxHeaderSize = options.maxHeaderSize;
    self.maxHeadersCount = null;
    self.joinDuplicateHeaders = options.joinDuplicateHeaders;
    self._context = context.capture();
    self.res = null;
    self.aborted = false;
    self.reusedSocket = false;
    self.useChunkedEncodingByDefault = !bodiless.includes(self.method);
    self.shouldKeepAlive = Boolean(agent && (agent.keepAlive || Number.isFinite(agent.maxSockets)));
    self._hasTimeout = Boolean(options.timeout !== undefined || agent?.options?.timeout);
    self._uniqueHeaders = options.uniqueHeaders?.map((/** @type {string} */ name) => name.toLowerCase());
    if (signal) addAbortSignal(signal, self);
    if (callback) self.once('response', callback);
    addFields(self, options, defaultPort);
    if (agent) agent.addRequest(self, options);
    else connectWithoutAgent(self, options);
  }

  _implicitHeader() {
    if (this._header) throw headersSent('render');
    storeHead(this, `${this.method} ${this.path} HTTP/1.1`);
  }

  /** An agent gives the request its socket with this. @param {any} socket @param {Error} [error] */
  onSocket(socket, error) {
    host.nextTick(() => {
      // The socket may come from another request, whose stores must not follow it.
      context.enter(this._context);
      socket?._handle?.adopt?.();
      if (this.destroyed || error) {
        abandon(this, socket, error ?? this._failure ?? undefined);
        return;
      }
      this._exchange = new Exchange(this, socket);
      this.emit('socket', socket);
      this._flush();
    });
  }

  abort() {
    if (!this.aborted) host.nextTick(() => this.emit('abort'));
    this.aborted = true;
    this.destroy();
  }

  /** @param {Error} [error] */
  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this._failure = error;
    this.res?._dump();
    this.socket?.destroy(error);
    return this;
  }

  /** The time counts from when the socket is connected. @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    if (this.res?.readableEnded) return this;
    checkType(delay, 'msecs', 'number');
    this._hasTimeout = true;
    if (callback) this.once('timeout', callback);
    this._withSocket((/** @type {any} */ socket) => {
      if (socket.connecting) socket.once('connect', () => socket.setTimeout(delay));
      else socket.setTimeout(delay);
    });
    return this;
  }

  /** @param {Function} [callback] */
  clearTimeout(callback) {
    this.setTimeout(0, callback);
  }

  /** @param {unknown[]} args */
  setNoDelay(...args) {
    this._withSocket((/** @type {any} */ socket) => socket.setNoDelay?.(...args));
  }

  /** @param {unknown[]} args */
  setSocketKeepAlive(...args) {
    this._withSocket((/** @type {any} */ socket) => socket.setKeepAlive?.(...args));
  }
}

module.exports = { ClientRequest: callable(ClientRequest) };
