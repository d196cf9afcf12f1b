// TCP and local sockets within the process: https://nodejs.org/api/net.html. No socket is opened.
'use strict';

const EventEmitter = /** @type {any} */ (require('./events'));
const { checkSignal, coded, invalidType, invalidValue } = require('./_errors');
const {
  callable, checkPort, isIP, isIPv4, isIPv6, isLoopback, placeAndCallback, systemError,
} = require('./_net_common');
const { Socket } = require('./_net_socket');
const { Listener, addressOf, freePort } = require('./_net_wire');

/** @param {any} server @param {any} end */
function accept(server, end) {
  if (server._connections >= server.maxConnections) {
    const { local, remote } = end;
    server.emit('drop', local && {
      localAddress: local.address, localPort: local.port, localFamily: local.family,
      remoteAddress: remote.address, remotePort: remote.port, remoteFamily: remote.family,
    });
    end.close(() => {});
    return;
  }
  const { allowHalfOpen, highWaterMark, pauseOnConnect } = server;
  const socket = new Socket({ handle: end, allowHalfOpen, highWaterMark, pauseOnCreate: pauseOnConnect });
  server._connections++;
  socket.server = server;
  socket._server = server;
  server.emit('connection', socket);
}

/** @param {any} server @param {number | string} key a port or a path @param {string} address */
function bind(server, key, address) {
  /** @param {string} code @param {string} explanation */
  const fail = (code, explanation) => {
    const place = typeof key === 'string' ? { address: key } : { address, port: key };
    host.nextTick(() => server.emit('error', systemError('listen', code, place, `: ${explanation}`)));
  };
  if (address && !isLoopback(address)) return fail('EADDRNOTAVAIL', 'address not available');
  const chosen = key || freePort();
  if (!chosen || Listener.isTaken(chosen, address)) return fail('EADDRINUSE', 'address already in use');
  server._handle = new Listener(chosen, address, (end) => accept(server, end));
  server._handle.setRef(server._referenced);
  return host.nextTick(() => server._handle && server.emit('listening'));
}

/** @param {any} server */
function closeIfDrained(server) {
  if (!server._handle && !server._connections) host.nextTick(() => server.emit('close'));
}

/** https://nodejs.org/api/net.html#class-netserver */
class ServerMethods extends EventEmitter {
  static name = 'Server';

  /** @param {any} self @param {any} options @param {Function} [listener] */
  static setUp(self, options, listener) {
    EventEmitter.call(self);
    const onConnection = typeof options === 'function' ? options : listener;
    const given = typeof options === 'function' ? {} : options ?? {};
    if (typeof given !== 'object') throw invalidType('options', 'of type object', options);
    if (given.blockList) host.notModelled('the option blockList of net.Server');
    if (onConnection) self.on('connection', onConnection);
    self.allowHalfOpen = Boolean(given.allowHalfOpen);
    self.pauseOnConnect = Boolean(given.pauseOnConnect);
    self.highWaterMark = given.highWaterMark;
    self._handle = null;
    self._connections = 0;
    self._referenced = true;
    self._attempt = 0;
  }

  /** @param {unknown[]} args */
  listen(...args) {
    const [options, callback] = placeAndCallback(args);
    if (this._handle) {
      throw coded(Error, 'ERR_SERVER_ALREADY_LISTEN', 'Listen method has been called more than once without closing.');
    }
    for (const name of ['fd', 'handle', '_handle', 'ipv6Only', 'reusePort']) {
      if (options[name]) host.notModelled(`the option ${name} of net.Server#listen`);
    }
    if (!('port' in options) && !options.path) {
      throw invalidValue('options', options, 'must have the property "port" or "path"');
    }
    const key = options.path && !options.port ? options.path : checkPort(options.port ?? 0, 'options.port');
    if (callback) this.once('listening', callback);
    checkSignal(options.signal);
    if (options.signal?.aborted) host.nextTick(() => this.close());
    else options.signal?.addEventListener('abort', () => this.close(), { once: true });
    const attempt = ++this._attempt;
    /** @param {unknown} _ @param {string} address */
    const resolved = (_, address) => attempt === this._attempt && bind(this, key, address);
    if (typeof key === 'string') bind(this, key, '');
    else if (options.host) require('./dns').lookup(options.host, resolved);
    else bind(this, key, '::');
    return this;
  }

  get listening() {
    return Boolean(this._handle);
  }

  address() {
    if (!this._handle) return null;
    const { key, address } = this._handle;
    return typeof key === 'string' ? key : addressOf(address, key);
  }

  /** @param {Function} callback */
  getConnections(callback) {
    host.nextTick(callback, null, this._connections);
    return this;
  }

  /** @param {Function} [callback] */
  close(callback) {
    this._attempt++;
    if (typeof callback === 'function') {
      const refuse = () => callback(coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.'));
      this.once('close', this._handle ? callback : refuse);
    }
    this._handle?.close();
    this._handle = /** @type {any} */ (null);
    closeIfDrained(this);
    return this;
  }

  async [Symbol.asyncDispose]() {
    if (this._handle) await new Promise((resolve) => this.close(resolve));
  }

  ref() {
    this._referenced = true;
    this._handle?.setRef(true);
    return this;
  }

  unref() {
    this._referenced = false;
    this._handle?.setRef(false);
    return this;
  }

  /** Is told of each connection that is destroyed. */
  _release() {
    this._connections--;
    closeIfDrained(this);
  }
}

const Server = callable(ServerMethods);

/** @param {unknown[]} args */
function connect(...args) {
  const [options] = placeAndCallback(args);
  const socket = new Socket(options);
  if (options.timeout) socket.setTimeout(options.timeout);
  return socket.connect(...args);
}

/** @param {unknown[]} args */
const createServer = (...args) => new Server(...args);

// A name has one address, so there is never a family to select.
let selectsFamily = true;
let attemptTimeout = 250;

module.exports = {
  Server, Socket, Stream: Socket, connect, createConnection: connect, createServer, isIP, isIPv4, isIPv6,
  getDefaultAutoSelectFamily: () => selectsFamily,
  getDefaultAutoSelectFamilyAttemptTimeout: () => attemptTimeout,
  /** @param {boolean} value */
  setDefaultAutoSelectFamily(value) {
    selectsFamily = value;
  },
  /** @param {number} value */
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    attemptTimeout = Math.max(value, 10);
  },
};
