// https://nodejs.org/api/http.html#class-httpserver
'use strict';

const net = require('./net');
const { setInterval, clearInterval } = /** @type {any} */ (require('./timers'));
const { checkInteger, checkObject, coded } = require('./_errors');
const { callable } = require('./_net_common');
const { Connection } = require('./_http_connection');
const { IncomingMessage } = require('./_http_incoming');
const { ServerResponse } = require('./_http_response');

const defaultTimes = {
  requestTimeout: 300_000, headersTimeout: 60_000, keepAliveTimeout: 5000, keepAliveTimeoutBuffer: 1000,
  connectionsCheckingInterval: 30_000,
};

/** Fails the requests that have taken too long to arrive. @param {any} server */
function expire(server) {
  for (const connection of server._open) {
    if (connection.since === undefined) continue;
    const age = (host.now() - connection.since) / 1e6;
    const hasHead = connection.request && !connection.request.complete;
    if (age > (server.requestTimeout || Infinity) || !hasHead && age > (server.headersTimeout || Infinity)) {
      connection.since = undefined;
      connection.fail(coded(Error, 'ERR_HTTP_REQUEST_TIMEOUT', 'Request timeout'));
    }
  }
}

class Server extends net.Server {
  /** @param {any} self @param {any} given @param {Function} [listener] */
  static setUp(self, given, listener) {
    if (host.old) host.notModelled("Node 10's http");
    const options = typeof given === 'function' ? {} : given ?? {};
    const onRequest = typeof given === 'function' ? given : listener;
    checkObject(options, 'options');
    for (const name of ['insecureHTTPParser', 'optimizeEmptyRequests']) {
      if (options[name]) host.notModelled(`the option ${name} of http.Server`);
    }
    net.Server.call(self, { allowHalfOpen: true, highWaterMark: options.highWaterMark });
    for (const [name, time] of Object.entries(defaultTimes)) {
      self[name] = options[name] ?? time;
      checkInteger(self[name], name, 0);
    }
    self.headersTimeout = options.headersTimeout ?? Math.min(self.headersTimeout, self.requestTimeout);
    self.timeout = 0;
    self.maxHeadersCount = null;
    self.maxRequestsPerSocket = 0;
    self.httpAllowHalfOpen = false;
    self.maxHeaderSize = options.maxHeaderSize;
    self.requireHostHeader = options.requireHostHeader ?? true;
    self.joinDuplicateHeaders = options.joinDuplicateHeaders;
    self.rejectNonStandardBodyWrites = options.rejectNonStandardBodyWrites ?? false;
    self.shouldUpgradeCallback = options.shouldUpgradeCallback ?? (() => self.listenerCount('upgrade') > 0);
    self._uniqueHeaders = options.uniqueHeaders?.map((/** @type {string} */ name) => name.toLowerCase());
    self._classes = {
      IncomingMessage: options.IncomingMessage ?? IncomingMessage,
      ServerResponse: options.ServerResponse ?? ServerResponse,
    };
    self._open = new Set();
    if (onRequest) self.on('request', onRequest);
    self.on('connection', (/** @type {unknown} */ socket) => new Connection(self, socket));
    self.on('listening', () => {
      clearInterval(self._expiry);
      self._expiry = setInterval(expire, self.connectionsCheckingInterval, self).unref();
    });
  }

  /** @param {Function} [callback] */
  close(callback) {
    this.closeIdleConnections();
    clearInterval(this._expiry);
    return super.close(callback);
  }

  closeAllConnections() {
    for (const { socket } of this._open) socket.destroy();
  }

  closeIdleConnections() {
    for (const { idle, socket } of this._open) {
      if (idle) socket.destroy();
    }
  }

  /** @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    this.timeout = delay;
    if (callback) this.on('timeout', callback);
    return this;
  }
}

module.exports = { Server: callable(Server) };
