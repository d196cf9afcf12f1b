// TCP within the process: https://nodejs.org/api/net.html. No socket is opened.
'use strict';

const EventEmitter = require('events'), { Buffer } = require('buffer');

/** @type {Map<number | string, Server>} */
const listening = new Map();
let nextPort = 40000;

/** @param {string} code @param {string} message @returns {Error} */
const failure = (code, message) => Object.assign(new Error(message), { code });

/** @param {unknown[]} args @returns {{port?: number, path?: string, host?: string, allowHalfOpen?: boolean, callback?: Function}} */
function parse(args) {
  const callback = args.find((arg) => typeof arg === 'function'), [first, name] = args.filter((arg) => arg !== callback);
  return typeof first === 'object' ? { ...first, callback } : { [isNaN(first ?? 0) ? 'path' : 'port']: first, host: name, callback };
}

/** A handle keeps the process alive while it is active and referenced. */
class Handle extends EventEmitter {
  #setRef = host.handle(`net.${this.constructor.name}`);
  #referenced = true;
  #active = false;

  /** @param {boolean} active */
  _activate(active) { this.#setRef((this.#active = active) && this.#referenced); return this; }
  ref() { this.#referenced = true; return this._activate(this.#active); }
  unref() { this.#referenced = false; return this._activate(this.#active); }
}

class Socket extends Handle {
  connecting = false; destroyed = false; writableEnded = false; readableEnded = false;
  /** @type {Socket | undefined} */ #peer;
  /** @type {Uint8Array[]} */ #inbox = [];
  /** @type {string | undefined} */ #encoding;
  /** @type {boolean | undefined} */ #flowing;
  #peerEnded = false; #finished = false; #polling = false; #allowHalfOpen;

  constructor({ allowHalfOpen = false } = {}) {
    super();
    this.#allowHalfOpen = allowHalfOpen;
  }

  connect(...args) {
    const { port, path, host: name = 'localhost', callback } = parse(args);
    if (callback) this.once('connect', callback);
    this.connecting = true;
    const dial = () => {
      const server = path ? listening.get(path) : /^(localhost|127\.|::1?$|0\.0\.0\.0)/.test(name) && listening.get(Number(port));
      if (!server) return host.defer('poll phase', 'connect', () => this.destroy(failure('ECONNREFUSED', `connect ECONNREFUSED ${name}:${port}`)));
      const peer = this.#peer = new Socket(server._options);
      peer.#peer = this;
      host.defer('poll phase', 'connection', () => server._accept(peer._activate(true)));
      return host.defer('poll phase', 'connect', () => {
        if (this.destroyed) return;
        this.connecting = false;
        this._activate(true).emit('connect');
        this.emit('ready');
      });
    };
    // A name is looked up on the thread pool.
    if (path || /^[\d.]+$|:/.test(name)) host.nextTick(dial); else host.submit('dns.lookup', dial);
    return this;
  }

  on(type, listener) {
    if (type === 'data' && this.#flowing === undefined) this.resume();
    return super.on(type, listener);
  }
  resume() { this.#flowing = true; if (this.#inbox.length) host.nextTick(() => this.#read()); return this; }
  pause() { this.#flowing = false; return this; }
  setEncoding(name) { this.#encoding = name; return this; }
  setNoDelay() { return this; }
  setKeepAlive() { return this; }
  pipe(target) { this.on('data', (data) => target.write(data)).on('end', () => target.end?.()); return target; }

  write(data, ...rest) {
    const done = rest.find((arg) => typeof arg === 'function');
    if (this.writableEnded) return host.nextTick(() => this.destroy(failure('ERR_STREAM_WRITE_AFTER_END', 'write after end'))), false;
    const bytes = Buffer.from(data, typeof rest[0] === 'string' ? rest[0] : undefined);
    this.#whenConnected(() => {
      this.#peer.#inbox.push(bytes);
      this.#peer.#poll();
      if (done) host.nextTick(done);
    });
    return true;
  }

  end(...args) {
    if (typeof args.at(-1) === 'function') this.once('finish', args.pop());
    if (args[0] !== undefined) this.write(...args);
    if (this.writableEnded) return this;
    this.writableEnded = true;
    host.nextTick(() => this.#whenConnected(() => host.defer(host.shutdownInPoll ? 'poll phase' : 'pending phase', 'shutdown', () => {
      if (this.destroyed) return;
      this.#hangUp();
      host.nextTick(() => { this.#finished = true; this.emit('finish'); this.#closeIfDone(); });
    })));
    return this;
  }

  destroy(error) {
    if (this.destroyed) return this;
    this.destroyed = true;
    this._activate(false).#hangUp();
    this._server?._release();
    if (error) host.nextTick(() => this.emit('error', error));
    host.defer('close phase', 'close', () => this.emit('close', Boolean(error)));
    return this;
  }

  /** @param {() => void} action */
  #whenConnected(action) { if (this.connecting) this.once('connect', action); else if (this.#peer && !this.destroyed) action(); }
  #hangUp() { if (this.#peer && !this.#peer.#peerEnded) { this.#peer.#peerEnded = true; this.#peer.#poll(); } }
  #closeIfDone() { if (this.#finished && this.readableEnded) this.destroy(); }

  #poll() {
    if (this.#polling || this.destroyed) return;
    this.#polling = true;
    host.defer('poll phase', 'socket data', () => { this.#polling = false; this.#read(); });
  }

  // What has arrived since the last poll phase comes as one chunk, and the end in a read of its own.
  #read() {
    if (this.destroyed || this.readableEnded) return;
    if (this.#inbox.length && this.#flowing) {
      const data = Buffer.concat(this.#inbox.splice(0));
      this.emit('data', this.#encoding ? data.toString(this.#encoding) : data);
      if (this.#peerEnded) this.#poll();
    } else if (!this.#inbox.length && this.#peerEnded) {
      this.readableEnded = true;
      host.nextTick(() => {
        this._activate(false).emit('end');
        if (!this.#allowHalfOpen) this.end();
        this.#closeIfDone();
      });
    }
  }
}

class Server extends Handle {
  listening = false;
  /** @type {number | string | undefined} */ #address;
  #connections = 0;

  constructor(...args) {
    super();
    this._options = parse(args);
    if (this._options.callback) this.on('connection', this._options.callback);
  }

  listen(...args) {
    const { port, path, host: name, callback } = parse(args);
    if (callback) this.once('listening', callback);
    const bind = () => {
      const address = path ?? (Number(port) || nextPort++);
      if (listening.has(address)) return host.nextTick(() => this.emit('error', failure('EADDRINUSE', `listen EADDRINUSE: ${address}`)));
      listening.set(this.#address = address, this._activate(this.listening = true));
      return host.nextTick(() => this.listening && this.emit('listening'));
    };
    if (name) host.nextTick(bind); else bind();
    return this;
  }

  address() { return typeof this.#address === 'number' ? { address: '127.0.0.1', family: 'IPv4', port: this.#address } : this.#address ?? null; }

  close(callback) {
    if (callback) this.once('close', callback);
    listening.delete(this.#address);
    this._activate(this.listening = false).#closeIfDrained();
    return this;
  }

  /** @param {Socket} socket */
  _accept(socket) { this.#connections++; socket._server = this; this.emit('connection', socket); }
  _release() { this.#connections--; this.#closeIfDrained(); }
  #closeIfDrained() { if (!this.listening && !this.#connections) host.nextTick(() => this.emit('close')); }
}

const connect = (...args) => new Socket(parse(args)).connect(...args);

module.exports = { Server, Socket, connect, createConnection: connect, createServer: (...args) => new Server(...args) };
