// https://nodejs.org/api/http.html#class-httpagent
'use strict';

const EventEmitter = /** @type {any} */ (require('./events'));
const net = require('./net');
const { invalidValue } = require('./_errors');
const { callable, isLoopback, placeAndCallback } = require('./_net_common');

/** @typedef {Record<string, any[]>} Table by the name of a destination */

/** @param {Table} table @param {string} name @param {unknown} item */
function add(table, name, item) {
  (table[name] ??= []).push(item);
}

/** @param {Table} table @param {string} name @param {unknown} item */
function remove(table, name, item) {
  const index = table[name]?.indexOf(item) ?? -1;
  if (index >= 0) table[name].splice(index, 1);
  if (table[name]?.length === 0) delete table[name];
}

/** @this {any} a socket that no request has */
function discard() {
  this.destroy();
  this.emit('agentRemove');
}

/** @param {any} agent @param {any} request @param {any} socket */
function assign(agent, request, socket) {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== (agent.options.timeout || 0)) {
    socket.setTimeout(request.timeout);
  }
}

/** Gives a socket to the next request, keeps it or closes it. @param {any} agent @param {any} socket */
function release(agent, socket, /** @type {object} */ options) {
  const name = agent.getName(options);
  const next = agent.requests[name]?.[0];
  if (socket.writable && next) {
    remove(agent.requests, name, next);
    assign(agent, next, socket);
    return;
  }
  const free = agent.freeSockets[name]?.length ?? 0;
  const hasRoom = free < agent.maxFreeSockets && free + (agent.sockets[name]?.length ?? 0) <= agent.maxSockets;
  const isWanted = socket.writable && agent.keepAlive && socket._httpMessage?.shouldKeepAlive;
  if (!isWanted || !hasRoom || agent.totalSocketCount > agent.maxTotalSockets || !agent.keepSocketAlive(socket)) {
    socket.destroy();
    return;
  }
  socket._httpMessage = null;
  agent.removeSocket(socket, options);
  socket.once('error', discard);
  add(agent.freeSockets, name, socket);
}

/** @param {any} agent @param {any} socket @param {object} options */
function adopt(agent, socket, options) {
  const name = agent.getName(options);
  const forget = () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    close: forget,
    timeout: () => agent.freeSockets[name]?.includes(socket) && socket.destroy(),
    agentRemove() {
      forget();
      for (const [type, listener] of listeners) socket.removeListener(type, listener);
    },
  });
  add(agent.sockets, name, socket);
  agent.totalSocketCount++;
  for (const [type, listener] of listeners) socket.on(type, listener);
}

class Agent extends EventEmitter {
  /** @param {any} self @param {any} [given] */
  static setUp(self, given) {
    EventEmitter.call(self);
    const options = { __proto__: null, noDelay: true, ...given, path: null };
    if (options.proxyEnv) host.notModelled('the option proxyEnv of http.Agent');
    self.options = options;
    self.defaultPort = options.defaultPort ?? 80;
    self.protocol = options.protocol ?? 'http:';
    self.requests = Object.create(null);
    self.sockets = Object.create(null);
    self.freeSockets = Object.create(null);
    self.keepAlive = options.keepAlive || false;
    self.keepAliveMsecs = options.keepAliveMsecs || 1000;
    self.agentKeepAliveTimeoutBuffer = options.agentKeepAliveTimeoutBuffer ?? 1000;
    self.maxSockets = options.maxSockets || Reflect.get(module.exports.Agent, 'defaultMaxSockets');
    self.maxFreeSockets = options.maxFreeSockets || 256;
    self.maxTotalSockets = options.maxTotalSockets ?? Infinity;
    self.totalSocketCount = 0;
    self.scheduling = options.scheduling || 'lifo';
    if (self.scheduling !== 'lifo' && self.scheduling !== 'fifo') {
      throw invalidValue('scheduling', self.scheduling, "must be one of: 'fifo', 'lifo'");
    }
    self.on('free', (/** @type {unknown} */ socket, /** @type {object} */ place) => release(self, socket, place));
  }

  /** @param {unknown[]} args */
  createConnection(...args) {
    const [options] = placeAndCallback(args);
    const isRemote = options.host && !options.path && !options.lookup && !isLoopback(options.host);
    return isRemote ? require('./_http_remote').connect(options) : net.createConnection(...args);
  }

  /** @param {any} options */
  getName({ host: name, port, localAddress, family, socketPath } = {}) {
    const extras = [family === 4 || family === 6 ? family : '', socketPath].filter(Boolean);
    return [name || 'localhost', port || '', localAddress || '', ...extras].join(':');
  }

  /** @param {any} request @param {any} given */
  addRequest(request, given) {
    const options = { ...given, ...this.options, path: given.socketPath };
    const name = this.getName(options);
    const usable = (this.freeSockets[name] ?? []).filter((/** @type {any} */ socket) => !socket.destroyed);
    const socket = usable.at(this.scheduling === 'fifo' ? 0 : -1);
    if (socket) {
      remove(this.freeSockets, name, socket);
      this.reuseSocket(socket, request);
      assign(this, request, socket);
      add(this.sockets, name, socket);
    } else if ((this.sockets[name]?.length ?? 0) < this.maxSockets && this.totalSocketCount < this.maxTotalSockets) {
      this.createSocket(request, options, (/** @type {Error} */ error, /** @type {unknown} */ created) => {
        if (error) request.onSocket(created, error);
        else assign(this, request, created);
      });
    } else {
      request._agentOptions = options;
      add(this.requests, name, request);
    }
  }

  /** @param {any} request @param {any} given @param {Function} callback */
  createSocket(request, given, callback) {
    const options = { ...given, ...this.options, path: given.socketPath };
    options.timeout = request.timeout || this.options.timeout;
    let isDone = false;
    /** @param {Error | null} error @param {unknown} [socket] */
    const done = (error, socket) => {
      if (isDone) return;
      isDone = true;
      if (!error) adopt(this, socket, options);
      callback(error, socket);
    };
    const socket = this.createConnection(options, done);
    if (socket) done(null, socket);
  }

  /** Forgets a socket that is in use, and opens another if a request waits. @param {any} socket */
  removeSocket(socket, /** @type {object} */ options) {
    const name = this.getName(options);
    remove(this.sockets, name, socket);
    if (!socket.writable) remove(this.freeSockets, name, socket);
    const starved = this.requests[name] ? name : Object.keys(this.requests).find((other) => !this.sockets[other]);
    const request = starved && this.requests[starved][0];
    if (!request) return;
    this.createSocket(request, request._agentOptions, (/** @type {Error} */ error, /** @type {any} */ created) => {
      if (error) request.onSocket(created, error);
      else created.emit('free');
    });
  }

  /** @param {any} socket */
  keepSocketAlive(socket) {
    socket.unref();
    let timeout = this.options.timeout || 0;
    // The socket is given up before the server would close it.
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    if (hint) {
      const allowed = Number(hint[1]) * 1000 - this.agentKeepAliveTimeoutBuffer;
      if (allowed <= 0) return false;
      timeout = Math.min(timeout, allowed);
    }
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return true;
  }

  /** @param {any} socket @param {any} request */
  reuseSocket(socket, request) {
    socket.removeListener('error', discard);
    request.reusedSocket = true;
    socket.ref();
  }

  destroy() {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  }
}

module.exports = { Agent: Object.assign(callable(Agent), { defaultMaxSockets: Infinity }) };
