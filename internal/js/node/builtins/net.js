// TCP within the process: https://nodejs.org/api/net.html. No socket is opened.
'use strict';

const EventEmitter = require('./events');
const { Buffer } = require('./buffer');

/** The most that one read takes. */
const readSize = 64 * 1024;

/** @type {Map<number | string | undefined, Server>} */
const listening = new Map();
let nextPort = 40000;

/** @param {string} code @param {string} message @returns {Error} */
const failure = (code, message) => Object.assign(new Error(message), { code });

/** @typedef {{port?: number, path?: string, host?: string, allowHalfOpen?: boolean, callback?: Function}} Options */

/** @param {any[]} args @returns {Options} */
function parse(args) {
  const callback = args.find((arg) => typeof arg === 'function');
  const [first, name] = args.filter((arg) => arg !== callback);
  if (typeof first === 'object') return { ...first, callback };
  return { [isNaN(first ?? 0) ? 'path' : 'port']: first, host: name, callback };
}

/** A handle keeps the process alive while it is active and referenced. */
class Handle extends EventEmitter {
  #setRef = host.handle(`net.${this.constructor.name}`);
  #referenced = true;
  #active = false;

  /** @param {boolean} active */
  _activate(active) {
    this.#active = active;
    this.#setRef(active && this.#referenced);
    return this;
  }

  ref() {
    this.#referenced = true;
    return this._activate(this.#active);
  }

  unref() {
    this.#referenced = false;
    return this._activate(this.#active);
  }
}

class Socket extends Handle {
  connecting = false;
  destroyed = false;
  writableEnded = false;
  readableEnded = false;
  writableCorked = 0;
  /** @type {Server | undefined} */ _server;
  /** @type {Socket | undefined} */ #peer;
  /** @type {Uint8Array[]} what has arrived, and has not been read */ #inbox = [];
  /** @type {Uint8Array[]} what has been read, and has not been emitted */ #chunks = [];
  /** @type {(() => void)[]} */ #corkedWrites = [];
  /** @type {(() => void)[]} what waits for the connection */ #waiting = [];
  /** @type {((bytes: Uint8Array) => string) | undefined} */ #decode;
  /** @type {boolean | undefined} */ #flowing;
  #unread = 0;
  #readsDue = 0;
  #peerEnded = false;
  #sawEnd = false;
  #finished = false;
  #allowHalfOpen;

  /** @param {Options} options */
  constructor({ allowHalfOpen = false } = {}) {
    super();
    this.#allowHalfOpen = allowHalfOpen;
  }

  /** @param {unknown[]} args */
  connect(...args) {
    const { port, path, host: name = 'localhost', callback } = parse(args);
    if (callback) this.once('connect', callback);
    this.connecting = true;
    const isLocal = path || /^(localhost|127\.|::1?$|0\.0\.0\.0)/.test(name);
    const dial = () => this.#dial(isLocal ? listening.get(path || Number(port)) : undefined, `${name}:${port}`);
    // A name is looked up on the thread pool.
    if (path || /^[\d.]+$|:/.test(name)) host.nextTick(dial);
    else host.submit('dns.lookup', dial);
    return this;
  }

  /** @param {Server | undefined} server @param {string} address */
  #dial(server, address) {
    if (!server) {
      const error = failure('ECONNREFUSED', `connect ECONNREFUSED ${address}`);
      host.defer('poll phase', 'connect', () => this.destroy(error));
      return;
    }
    const peer = new Socket(server._options);
    this.#peer = peer;
    peer.#peer = this;
    host.defer('poll phase', 'connection', () => server._accept(peer._activate(true)));
    host.defer('poll phase', 'connect', () => {
      if (this.destroyed) return;
      this.connecting = false;
      this._activate(true).emit('connect');
      this.emit('ready');
    });
  }

  /** @param {string | symbol} type @param {Function} listener */
  on(type, listener) {
    if (type === 'data' && this.#flowing === undefined) this.resume();
    return super.on(type, listener);
  }

  resume() {
    this.#flowing = true;
    if (this.#chunks.length) host.nextTick(() => this.#flow());
    return this;
  }

  pause() {
    this.#flowing = false;
    return this;
  }

  setEncoding(name = 'utf8') {
    // A character may lie across two reads.
    const decoder = /^utf-?8$/i.test(name) && new (host.web('TextDecoder'))('utf-8', { ignoreBOM: true });
    this.#decode = (bytes) => decoder ? decoder.decode(bytes, { stream: true }) : Buffer.from(bytes).toString(name);
    return this;
  }

  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }

  /** @param {{write: Function, end?: Function}} target */
  pipe(target) {
    this.on('data', /** @param {unknown} data */ (data) => target.write(data));
    this.on('end', () => target.end?.());
    return target;
  }

  cork() {
    this.writableCorked++;
  }

  uncork() {
    this.writableCorked = Math.max(this.writableCorked - 1, 0);
    if (this.writableCorked) return;
    for (const send of this.#corkedWrites.splice(0)) this.#whenConnected(send);
  }

  /** @param {string | Uint8Array} data @param {unknown[]} rest an encoding, a callback or both */
  write(data, ...rest) {
    const done = rest.find((arg) => typeof arg === 'function');
    if (this.writableEnded) {
      host.nextTick(() => this.destroy(failure('ERR_STREAM_WRITE_AFTER_END', 'write after end')));
      return false;
    }
    const bytes = Buffer.from(data, typeof rest[0] === 'string' ? rest[0] : undefined);
    const send = () => {
      if (bytes.length && this.#peer) this.#peer.#receive(bytes);
      if (done) host.nextTick(done);
    };
    if (this.writableCorked) this.#corkedWrites.push(send);
    else this.#whenConnected(send);
    return true;
  }

  /** @param {any[]} args data, an encoding and a callback, each optional */
  end(...args) {
    if (typeof args.at(-1) === 'function') this.once('finish', args.pop());
    if (args[0] !== undefined && args[0] !== null) this.write(args[0], args[1]);
    if (this.writableEnded) return this;
    this.writableEnded = true;
    this.writableCorked = 0;
    this.uncork();
    const phase = host.shutdownInPoll ? 'poll phase' : 'pending phase';
    host.nextTick(() => this.#whenConnected(() => host.defer(phase, 'shutdown', () => this.#shutDown())));
    return this;
  }

  #shutDown() {
    if (this.destroyed) return;
    this.#hangUp();
    host.nextTick(() => {
      this.#finished = true;
      this.emit('finish');
      this.#closeIfDone();
    });
  }

  /** @param {Error} [error] */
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
  #whenConnected(action) {
    if (this.connecting) this.#afterConnect(action);
    else if (this.#peer && !this.destroyed) action();
  }

  /** One listener serves all the writes that wait. @param {() => void} action */
  #afterConnect(action) {
    if (this.#waiting.push(action) > 1) return;
    this.once('connect', () => {
      for (const waiting of this.#waiting.splice(0)) waiting();
    });
  }

  #hangUp() {
    if (!this.#peer || this.#peer.#peerEnded) return;
    this.#peer.#peerEnded = true;
    this.#peer.#poll();
  }

  #closeIfDone() {
    if (this.#finished && this.readableEnded) this.destroy();
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    this.#inbox.push(bytes);
    this.#unread += bytes.length;
    this.#poll();
  }

  #poll() {
    while (!this.destroyed && this.#readsDue < Math.max(this.#unread / readSize, 1)) {
      this.#readsDue++;
      host.defer('poll phase', 'socket data', () => this.#read());
    }
  }

  // What has arrived since the last poll phase comes as one chunk, as far as it fits, and the end in a read of its own.
  #read() {
    this.#readsDue--;
    if (this.#unread) {
      const arrived = this.#inbox.length === 1 ? this.#inbox[0] : Buffer.concat(this.#inbox);
      this.#chunks.push(arrived.subarray(0, readSize));
      this.#inbox = arrived.length > readSize ? [arrived.subarray(readSize)] : [];
      this.#unread = Math.max(arrived.length - readSize, 0);
      if (this.#peerEnded) this.#poll();
    } else {
      this.#sawEnd = this.#peerEnded;
    }
    this.#flow();
  }

  #flow() {
    while (this.#flowing && this.#chunks.length && !this.destroyed) {
      const [chunk] = this.#chunks.splice(0, 1);
      const data = this.#decode?.(chunk) ?? chunk;
      if (data.length) this.emit('data', data);
    }
    if (this.#chunks.length || !this.#sawEnd || this.destroyed || this.readableEnded) return;
    this.readableEnded = true;
    host.nextTick(() => {
      this._activate(false).emit('end');
      if (!this.#allowHalfOpen) this.end();
      this.#closeIfDone();
    });
  }
}

class Server extends Handle {
  listening = false;
  /** @type {number | string | undefined} */ #address;
  #connections = 0;

  /** @param {unknown[]} args */
  constructor(...args) {
    super();
    this._options = parse(args);
    if (this._options.callback) this.on('connection', this._options.callback);
  }

  /** @param {unknown[]} args */
  listen(...args) {
    const { port, path, host: name, callback } = parse(args);
    if (callback) this.once('listening', callback);
    const bind = () => this.#bind(path ?? (Number(port) || nextPort++));
    if (name) host.nextTick(bind);
    else bind();
    return this;
  }

  /** @param {number | string} address */
  #bind(address) {
    if (listening.has(address)) {
      host.nextTick(() => this.emit('error', failure('EADDRINUSE', `listen EADDRINUSE: ${address}`)));
      return;
    }
    this.#address = address;
    this.listening = true;
    listening.set(address, this._activate(true));
    host.nextTick(() => this.listening && this.emit('listening'));
  }

  address() {
    if (typeof this.#address !== 'number') return this.#address ?? null;
    return { address: '127.0.0.1', family: 'IPv4', port: this.#address };
  }

  /** @param {Function} [callback] */
  close(callback) {
    if (callback) this.once('close', callback);
    listening.delete(this.#address);
    this.listening = false;
    this._activate(false).#closeIfDrained();
    return this;
  }

  /** @param {Socket} socket */
  _accept(socket) {
    this.#connections++;
    socket._server = this;
    this.emit('connection', socket);
  }

  _release() {
    this.#connections--;
    this.#closeIfDrained();
  }

  #closeIfDrained() {
    if (!this.listening && !this.#connections) host.nextTick(() => this.emit('close'));
  }
}

/** @param {unknown[]} args */
const connect = (...args) => new Socket(parse(args)).connect(...args);

/** @param {unknown[]} args */
const createServer = (...args) => new Server(...args);

module.exports = { Server, Socket, connect, createConnection: connect, createServer };
