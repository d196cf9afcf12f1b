// https://nodejs.org/api/net.html#class-netsocket
'use strict';

const { Duplex } = /** @type {any} */ (require('./stream'));
const { Buffer } = require('./buffer');
const { setTimeout, clearTimeout } = /** @type {any} */ (require('./timers'));
const { checkType, coded, outOfRange } = require('./_errors');
const { callable, checkPort, isIP, isLoopback, placeAndCallback, systemError } = require('./_net_common');
const { Endpoint } = require('./_net_wire');

/** @typedef {(error?: Error | null) => void} Callback */

/** @param {any} socket @param {any} end */
function attach(socket, end) {
  socket._handle = end;
  end.setRef(socket._referenced);
  end.onData = (/** @type {Uint8Array} */ bytes) => {
    socket.bytesRead += bytes.length;
    socket._idleTimer?.refresh();
    // The HTTP server reads past the stream, unless a script listens too.
    if (socket._tap && socket.listenerCount('data') === 1) socket._tap(bytes);
    else if (!socket.push(bytes)) end.setReading(false);
  };
  end.onEnd = (/** @type {string | undefined} */ code) => {
    if (code) {
      socket.destroy(systemError('read', code));
      return;
    }
    socket.push(null);
    socket.read(0);
  };
}

/** @param {any} socket @param {number | string} key a port or a path @param {string} address */
function dial(socket, key, address) {
  if (!socket.connecting) return;
  const isPath = typeof key === 'string';
  if (!isPath && !isLoopback(address)) host.notModelled(`a connection to ${address}`);
  const target = { '0.0.0.0': '127.0.0.1', '::': '::1' }[address] ?? address.replace('::ffff:', '');
  if (!isPath && !host.old) socket.emit('connectionAttempt', address, key, isIP(address));
  socket._handle?.connect(key, target, (/** @type {string | undefined} */ code) => {
    socket.connecting = false;
    if (code) {
      const error = systemError('connect', code, isPath ? { address: key } : { address, port: key });
      if (!isPath && !host.old) socket.emit('connectionAttemptFailed', address, key, isIP(address), error);
      socket.destroy(error);
      return;
    }
    socket._idleTimer?.refresh();
    socket.emit('connect');
    socket.emit('ready');
    if (!socket.isPaused()) socket.read(0);
  });
}

/** @param {any} socket @param {number} port @param {string} name @param {any} options */
function resolveAndDial(socket, port, name, { lookup = require('./dns').lookup, family, hints = 0 }) {
  /** @param {Error | null} error @param {any} found @param {number} foundFamily */
  const resolved = (error, found, foundFamily) => {
    const first = Array.isArray(found) ? found[0] : { address: found, family: foundFamily };
    socket.emit('lookup', error, first.address, first.family, name);
    if (error) host.nextTick(() => socket.destroy(error));
    else dial(socket, port, first.address);
  };
  lookup(name, { family, hints, all: !family && !host.old }, resolved);
}

/** Stands for `write` once the other side has ended. @this {any} @param {unknown[]} args */
function writeAfterEnd(...args) {
  if (!this.writableEnded) return Duplex.prototype.write.apply(this, args);
  const error = Object.assign(new Error('This socket has been ended by the other party'), { code: 'EPIPE' });
  const callback = args.at(-1);
  if (typeof callback === 'function') host.nextTick(callback, error);
  this.destroy(error);
  return false;
}

/** @this {any} */
function refuseWrites() {
  if (!this.allowHalfOpen) this.write = writeAfterEnd;
}

class Socket extends Duplex {
  /** @param {any} self @param {any} options */
  static setUp(self, options = {}) {
    for (const name of ['fd', 'onread', 'blockList']) {
      if (options[name] !== undefined) host.notModelled(`the option ${name} of net.Socket`);
    }
    const { allowHalfOpen = false, highWaterMark, readableHighWaterMark, writableHighWaterMark, signal } = options;
    const marks = { highWaterMark, readableHighWaterMark, writableHighWaterMark };
    Duplex.call(self, { ...marks, signal, allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: false });
    self.connecting = false;
    self.bytesRead = 0;
    self.server = null;
    self._server = null;
    self._handle = null;
    self._hadError = false;
    self._referenced = true;
    self._bytesSent = 0;
    self.on('end', refuseWrites);
    if (!options.handle) return;
    attach(self, options.handle);
    if (options.pauseOnCreate) self.pause();
    else self.read(0);
  }

  /** @param {unknown[]} args */
  connect(...args) {
    const [options, callback] = placeAndCallback(args);
    if (options.port === undefined && !options.path) {
      throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "options" or "port" or "path" argument must be specified');
    }
    const port = options.path ? 0 : checkPort(options.port, typeof options.port === 'object' ? 'options.port' : 'Port');
    if (options.localPort) host.notModelled('the option localPort of net.Socket');
    const { localAddress } = options;
    if (localAddress && !isIP(localAddress)) {
      throw coded(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${localAddress}`);
    }
    if (localAddress && !isLoopback(localAddress)) host.notModelled(`a connection from ${localAddress}`);
    if (callback) this.once('connect', callback);
    if (this.destroyed) {
      this._undestroy();
      this.bytesRead = 0;
      this._bytesSent = 0;
    }
    if (this.write === writeAfterEnd) Reflect.deleteProperty(this, 'write');
    attach(this, new Endpoint());
    if (localAddress && !['0.0.0.0', '::'].includes(localAddress)) this._handle.boundTo = localAddress;
    this.connecting = true;
    const name = options.host || 'localhost';
    if (options.path) dial(this, options.path, '');
    else if (isIP(name)) host.nextTick(dial, this, port, name);
    else resolveAndDial(this, port, name, options);
    return this;
  }

  _read() {
    if (this.connecting || !this._handle) this.once('connect', () => this._read());
    else this._handle.setReading(true);
  }

  /** @param {any} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    this._send(typeof chunk === 'string' ? Buffer.from(chunk, encoding) : Buffer.from(chunk), callback);
  }

  /** @param {{chunk: any, encoding: string}[]} writes @param {Callback} callback */
  _writev(writes, callback) {
    const parts = writes.map(({ chunk, encoding }) => typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk);
    this._send(Buffer.concat(parts), callback);
  }

  /** @param {Uint8Array} bytes @param {Callback} callback */
  _send(bytes, callback) {
    if (this.connecting) {
      const closed = () => {
        const message = 'Socket closed before the connection was established';
        callback(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
      };
      this.once('close', closed);
      this.once('connect', () => this.removeListener('close', closed)._send(bytes, callback));
    } else if (this._handle) {
      this._idleTimer?.refresh();
      this._bytesSent = Number(this._bytesSent) + bytes.length;
      this._handle.write(bytes, (/** @type {string} */ code) => callback(code ? systemError('write', code) : null));
    } else {
      callback(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    }
  }

  /** @param {Callback} callback */
  _final(callback) {
    if (this.connecting) this.once('connect', () => this._final(callback));
    else if (this._handle) this._handle.shutDown(callback);
    else callback();
  }

  /** @param {Error | null} error @param {Callback} callback */
  _destroy(error, callback) {
    const end = this._handle;
    this.connecting = false;
    this._handle = /** @type {any} */ (null);
    clearTimeout(this._idleTimer);
    end?.close(() => this.emit('close', Boolean(error)), this._resets);
    callback(error);
    if (!end) host.nextTick(() => this.emit('close'));
    this._server?._release();
  }

  destroySoon() {
    if (this.writable) this.end();
    if (this.writableFinished) this.destroy();
    else this.once('finish', this.destroy);
  }

  resetAndDestroy() {
    if (!this._handle) return this.destroy(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
    if (this.connecting) return this.once('connect', () => this.resetAndDestroy());
    this._resets = true;
    return this.destroy();
  }

  /** @param {number} delay @param {Function} [callback] */
  setTimeout(delay, callback) {
    if (this.destroyed) return this;
    checkType(delay, 'msecs', 'number');
    if (delay < 0 || !Number.isFinite(delay)) throw outOfRange('msecs', 'a non-negative finite number', delay);
    this.timeout = delay;
    clearTimeout(this._idleTimer);
    this._idleTimer = delay ? setTimeout(() => this.emit('timeout'), Math.min(delay, 2 ** 31 - 1)).unref() : undefined;
    if (callback && delay) this.once('timeout', callback);
    else if (callback) this.removeListener('timeout', callback);
    return this;
  }

  // Nothing is lost or delayed on loopback, so these two change nothing.
  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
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

  address() {
    return { ...this._handle?.local };
  }

  /** A peer that has been asked for is remembered after the close. */
  _peer() {
    if (!this.connecting) this._peername ??= this._handle?.remote;
    return this._peername;
  }

  get remoteAddress() {
    return this._peer()?.address;
  }

  get remoteFamily() {
    return this._peer()?.family;
  }

  get remotePort() {
    return this._peer()?.port;
  }

  get localAddress() {
    return this._handle?.local?.address;
  }

  get localFamily() {
    return this._handle?.local?.family;
  }

  get localPort() {
    return this._handle?.local?.port;
  }

  get pending() {
    return !this._handle || this.connecting;
  }

  get bufferSize() {
    return this._handle ? this.writableLength : undefined;
  }

  get bytesWritten() {
    return this._bytesSent + (this.connecting || this.writableCorked ? this.writableLength : 0);
  }

  get readyState() {
    if (this.connecting) return 'opening';
    if (this.readable) return this.writable ? 'open' : 'readOnly';
    return this.writable ? 'writeOnly' : 'closed';
  }
}

module.exports = { Socket: callable(Socket) };
