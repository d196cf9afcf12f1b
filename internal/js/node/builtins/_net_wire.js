// What the kernel and libuv do for a stream socket on loopback: listeners, buffers, readiness and resets.
'use strict';

const { Buffer } = require('./buffer');

const sockets = host.sockets();

/** The most that one read takes, and the most reads for one event. */
const readSize = 64 * 1024;
const readsPerEvent = 32;

/** About how much Linux holds for a reader on loopback before a write has to wait. */
const capacity = 2.5 * 1024 * 1024;

/** @typedef {{address: string, family: string, port: number}} Address */
/** @typedef {(code?: string) => void} Done is given the code of an error, if there was one */

/** @type {Map<number | string, Listener[]>} by port or path */
const listeners = new Map();
let lastPort = 39999;
let lastConnection = 0;
let openSockets = 0;

/** Linux's range of ports for those who ask for none. */
const lowestPort = 32768;
const highestPort = 60999;

/** Returns 0 if there are as many listeners as ports. */
function freePort() {
  if (listeners.size > highestPort - lowestPort) return 0;
  do lastPort = lastPort === highestPort ? lowestPort : lastPort + 1;
  while (listeners.has(lastPort));
  return lastPort;
}

/** @param {string} address @param {number} port @returns {Address} */
const addressOf = (address, port) => ({ address, family: address.includes(':') ? 'IPv6' : 'IPv4', port });

/** @param {string} bound @param {string} address */
const covers = (bound, address) => bound === address || bound === '::' || bound === '0.0.0.0' && !address.includes(':');

/** @param {number | string} key @param {string} address */
const listenerAt = (key, address) => listeners.get(key)?.find((listener) => covers(listener.address, address));

/** One end of a connection. */
class Endpoint {
  /** The address that a client has asked to connect from. */
  boundTo = '';
  /** @type {Endpoint | undefined} */ peer;
  /** @type {Address | undefined} */ local;
  /** @type {Address | undefined} */ remote;
  /** @type {(bytes: any) => void} */ onData = () => {};
  /** @type {Done} is told of the end of the data */ onEnd = () => {};
  connection = 0;
  reading = false;
  closed = false;

  #watcher = 0;
  /** @type {Uint8Array[]} */ #inbox = [];
  #unread = 0;
  #referenced = true;
  #peerEnded = false;
  #wasReset = false;
  /** @type {string | undefined} what the next system call fails with */ #error;
  /** @type {Done | undefined} */ #connecting;
  /** @type {{bytes: Uint8Array, done: Done} | undefined} a write that did not fit */ #blocked;

  constructor() {
    sockets.census(++openSockets);
  }

  /** @param {string} name */
  watch(name) {
    this.#watcher = sockets.watch(name, this.connection, () => this.#serve());
  }

  /** The handshake is over at once, and is reported in a poll phase. @param {Done} done */
  connect(/** @type {number | string} */ key, /** @type {string} */ address, done) {
    this.connection = ++lastConnection;
    this.watch(`the client of connection ${this.connection}`);
    const listener = listenerAt(key, address);
    if (typeof key === 'number') {
      this.local = addressOf(this.boundTo || (address.includes(':') ? '::1' : '127.0.0.1'), freePort());
      this.remote = addressOf(address, key);
    }
    if (listener) listener.admit(this);
    this.#connecting = listener ? () => done() : () => done(typeof key === 'number' ? 'ECONNREFUSED' : 'ENOENT');
    this.#arm();
  }

  /** Gives the socket's events the async context of the running callback. */
  adopt() {
    sockets.adopt(this.#watcher);
  }

  /** @param {boolean} reading */
  setReading(reading) {
    if (reading === this.reading) return;
    this.reading = reading;
    if (reading) this.#arm();
    else this.#update();
  }

  /** @param {boolean} referenced */
  setRef(referenced) {
    this.#referenced = referenced;
    this.#update();
  }

  /** Takes over the bytes, and calls back at once if they fit. @param {Uint8Array} bytes @param {Done} done */
  write(bytes, done) {
    const { peer } = this;
    if (this.#wasReset || !peer) return done(this.#takeError() ?? 'EPIPE');
    if (peer.closed) {
      if (bytes.length) this.#reset();
      return done();
    }
    const room = Math.max(capacity - peer.#unread, 0);
    peer.#receive(bytes.length > room ? bytes.subarray(0, room) : bytes);
    if (bytes.length <= room) return done();
    this.#blocked = { bytes: bytes.subarray(room), done };
    return this.#arm();
  }

  /** @param {() => void} done */
  shutDown(done) {
    host.defer(host.shutdownInPoll ? 'poll phase' : 'pending phase', 'shutdown', () => {
      if (this.peer) this.peer.#hearEnd();
      done();
    });
  }

  /** To close with data unread resets the connection. @param {() => void} done */
  close(done, reset = this.#unread > 0) {
    if (!this.closed) openSockets--;
    this.closed = true;
    this.#inbox = [];
    sockets.close(this.#watcher);
    if (this.peer && reset) this.peer.#reset();
    else if (this.peer) this.peer.#hearEnd();
    host.defer('close phase', 'close', done);
    const blocked = this.#blocked;
    if (blocked) host.defer('close phase', 'write', () => blocked.done('ECANCELED')); // the last to close is first
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    if (!bytes.length) return;
    this.#inbox.push(bytes);
    this.#unread += bytes.length;
    this.#update();
  }

  #hearEnd() {
    this.#peerEnded = true;
    this.#update();
  }

  #reset() {
    this.#wasReset = true;
    this.#error = this.#peerEnded ? 'EPIPE' : 'ECONNRESET';
    this.#update();
  }

  #takeError() {
    const code = this.#error;
    this.#error = undefined;
    return code;
  }

  /** A writer is woken when a third of the buffer is free. */
  #canWrite() {
    if (!this.#blocked || !this.peer) return false;
    return this.#wasReset || this.peer.#unread <= capacity * 2 / 3;
  }

  #arm() {
    sockets.arm(this.#watcher);
    this.#update();
  }

  #update() {
    if (this.closed) return;
    const hasEvent = this.#connecting || this.reading && (this.#peerEnded || this.#wasReset) || this.#canWrite();
    const hasRequest = Boolean(this.#connecting || this.#blocked);
    const readiness = this.reading && this.#unread ? 2 : Number(Boolean(hasEvent));
    sockets.update(this.#watcher, readiness, hasRequest || this.reading && this.#referenced);
  }

  #serve() {
    const connected = this.#connecting;
    if (connected) {
      this.#connecting = undefined;
      this.#update();
      connected();
      return;
    }
    if (this.#canWrite()) sockets.sequel('socket write', () => this.#writeRest());
    this.#read(readsPerEvent);
  }

  #writeRest() {
    const blocked = this.#blocked;
    if (!blocked || this.closed) return;
    this.#blocked = undefined;
    this.#update();
    this.write(blocked.bytes, blocked.done);
  }

  /** @param {number} readsLeft */
  #read(readsLeft) {
    if (!this.reading || this.closed) return;
    if (!this.#unread) {
      if (this.#peerEnded || this.#wasReset) this.#endReading(this.#peerEnded ? undefined : this.#takeError());
      return;
    }
    const bytes = this.#take();
    // After a short read, libuv looks no further in this turn, even for the end.
    if (bytes.length === readSize && readsLeft > 1) sockets.sequel('socket data', () => this.#read(readsLeft - 1));
    this.#update();
    if (this.peer && this.peer.#blocked) this.peer.#update();
    this.onData(bytes);
  }

  /** @param {string} [code] */
  #endReading(code) {
    this.setReading(false);
    this.onEnd(code);
  }

  /** All that has arrived comes as one chunk, as far as it fits. */
  #take() {
    const size = Math.min(this.#unread, readSize);
    let count = 0;
    let gathered = 0;
    while (gathered < size) gathered += this.#inbox[count++].length;
    const parts = this.#inbox.splice(0, count);
    const last = parts[count - 1];
    if (gathered > size) this.#inbox.unshift(last.subarray(last.length - (gathered - size)));
    this.#unread -= size;
    return count === 1 && gathered === size ? last : Buffer.concat(parts, size);
  }
}

/** A socket that listens. */
class Listener {
  /** @type {Endpoint[]} */ #backlog = [];
  #referenced = true;
  #watcher;
  #accept;

  /** @param {number | string} key a port or a path @param {string} address @param {(end: Endpoint) => void} accept */
  constructor(key, address, accept) {
    sockets.census(++openSockets);
    this.key = key;
    this.address = address;
    this.#accept = accept;
    this.#watcher = sockets.watch('net.Server', 0, () => this.#serve());
    listeners.set(this.key, [...listeners.get(this.key) ?? [], this]);
    sockets.arm(this.#watcher);
    this.#update();
  }

  /** @param {number | string} key @param {string} address */
  static isTaken(key, address) {
    return listeners.get(key)?.some((other) => covers(other.address, address) || covers(address, other.address));
  }

  /** @param {Endpoint} client */
  admit(client) {
    const end = new Endpoint();
    end.connection = client.connection;
    end.peer = client;
    client.peer = end;
    if (client.local && client.remote) {
      const prefix = this.address === '::' && client.local.family === 'IPv4' ? '::ffff:' : '';
      end.local = addressOf(prefix + client.remote.address, client.remote.port);
      end.remote = addressOf(prefix + client.local.address, client.local.port);
    }
    this.#backlog.push(end);
    this.#update();
  }

  /** @param {boolean} referenced */
  setRef(referenced) {
    this.#referenced = referenced;
    this.#update();
  }

  close() {
    openSockets--;
    const others = listeners.get(this.key)?.filter((listener) => listener !== this) ?? [];
    if (others.length) listeners.set(this.key, others);
    else listeners.delete(this.key);
    sockets.close(this.#watcher);
    for (const end of this.#backlog.splice(0)) end.close(() => {}, true);
  }

  #update() {
    sockets.update(this.#watcher, Number(this.#backlog.length > 0), this.#referenced);
  }

  /** Today's libuv accepts one connection in a turn, and Node 10's all of them. */
  #serve() {
    const end = this.#backlog.shift();
    if (!end) return;
    this.#update();
    if (host.old && this.#backlog.length) sockets.sequel('net.Server', () => this.#serve());
    end.watch(`the server of connection ${end.connection}`);
    this.#accept(end);
  }
}

module.exports = { Endpoint, Listener, addressOf, freePort, listenerAt, sequel: sockets.sequel };
