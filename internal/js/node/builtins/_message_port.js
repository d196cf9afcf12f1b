// Node's additions to message ports: https://nodejs.org/api/worker_threads.html#class-messageport
'use strict';

const threads = host.threads();
const Port = host.web('MessagePort');
const Broadcast = host.web('BroadcastChannel');
const { addEventListener, removeEventListener, close, postMessage, start } = Port.prototype;
const onmessage = Object.getOwnPropertyDescriptor(Port.prototype, 'onmessage');

/** @type {WeakSet<object>} */
const untransferable = new WeakSet();

/**
 * @typedef {object} State
 * @property {(referenced: boolean) => void} setRef
 * @property {Map<string, Map<Function, EventListener>>} wrappers of the listeners that `on` was given, by type
 * @property {boolean} [referenced]
 * @property {boolean} [listening] whether it has a listener for messages
 * @property {boolean} [started]
 * @property {boolean} [hungUp] whether the other end has closed while messages were held
 * @property {boolean} [closed]
 */

/** @type {WeakMap<MessagePort, State>} */
const states = new WeakMap();

/** @param {MessagePort} port @returns {State} */
function stateOf(port) {
  let state = states.get(port);
  if (!state) {
    state = { setRef: host.handle('MessagePort'), wrappers: new Map() };
    states.set(port, state);
    threads.watch(port, () => followOtherEnd(port));
  }
  return state;
}

/** @param {MessagePort} port @param {boolean} referenced */
function setRef(port, referenced) {
  const state = stateOf(port);
  state.referenced = referenced && !state.closed;
  state.setRef(state.referenced);
}

/** A port that is closed during a batch of messages still gets the rest of that batch. @param {MessagePort} port */
function shut(port) {
  stateOf(port).closed = true;
  threads.unwatch(port);
  setRef(port, false);
  if (!host.isDelivering(port)) close.call(port);
  host.defer('close phase', 'close', () => {
    close.call(port);
    port.dispatchEvent(new (host.web('Event'))('close'));
  });
}

/** A port closes after its other end, once it has had the messages that were sent. @param {MessagePort} port */
function followOtherEnd(port) {
  const state = stateOf(port);
  state.hungUp = false;
  if (state.closed) return;
  if (threads.waiting(port) === 0) shut(port);
  else if (state.started) host.afterMessages(port, () => followOtherEnd(port));
  else state.hungUp = true;
}

/**
 * Its first listener for messages starts a port and references it. Losing the last undoes both.
 * @param {MessagePort} port
 */
function noteListeners(port) {
  const state = stateOf(port);
  const listening = Boolean(port.onmessage) || host.listeners(port, 'message').length > 0;
  if (listening === Boolean(state.listening)) return;
  state.listening = listening;
  setRef(port, listening);
  if (listening) {
    port.start();
  } else {
    state.started = false;
    threads.stop(port);
  }
}

/** @param {MessagePort} port @param {string} type */
function wrappersOf(port, type) {
  const { wrappers } = stateOf(port);
  const ofType = wrappers.get(type) ?? new Map();
  wrappers.set(type, ofType);
  return ofType;
}

/** @param {MessagePort} port @param {string} type @param {Function} listener @param {boolean} once */
function on(port, type, listener, once) {
  const wrappers = wrappersOf(port, type);
  if (wrappers.has(listener)) return port;
  /** @param {Event & {data?: unknown, detail?: unknown}} event */
  const wrapper = (event) => {
    if (once) additions.off.call(port, type, listener);
    try {
      listener.apply(port, type === 'close' ? [] : ['data' in event ? event.data : event.detail]);
    } catch (error) {
      // As Node does for every listener of an EventTarget.
      host.nextTick(() => {
        throw error;
      });
    }
  };
  wrappers.set(listener, wrapper);
  port.addEventListener(type, wrapper);
  return port;
}

/** @param {any} option the second argument of postMessage @returns {any[]} */
const transferListOf = (option) => Array.isArray(option) ? option : [...option?.transfer ?? []];

/** @type {Record<string, Function> & ThisType<MessagePort>} */
const additions = {
  /** @param {string} type @param {unknown} listener @param {any} [options] */
  addEventListener(type, listener, options) {
    addEventListener.call(this, type, listener, options);
    if (type === 'message' && options?.once) {
      addEventListener.call(this, type, () => noteListeners(this), { once: true });
    }
    noteListeners(this);
  },
  /** @param {unknown[]} args */
  removeEventListener(...args) {
    removeEventListener.apply(this, args);
    noteListeners(this);
  },
  start() {
    const state = stateOf(this);
    state.started = true;
    start.call(this);
    if (state.hungUp) followOtherEnd(this);
  },
  /** @param {unknown[]} args */
  postMessage(...args) {
    if (states.get(this)?.closed) return;
    const transferred = transferListOf(args[1]);
    if (transferred.some((item) => untransferable.has(item))) {
      throw new (host.web('DOMException'))('Cannot transfer object of unsupported type.', 'DataCloneError');
    }
    threads.communicate('before it posts a message');
    postQuietly(this, ...args);
  },
  /** @param {Function} [listener] */
  close(listener) {
    if (typeof listener === 'function') on(this, 'close', listener, true);
    if (stateOf(this).closed) return;
    threads.hangUp(this);
    shut(this);
  },
  ref() {
    setRef(this, true);
  },
  unref() {
    setRef(this, false);
  },
  hasRef() {
    return Boolean(stateOf(this).referenced);
  },

  // https://nodejs.org/api/events.html#class-nodeeventtarget
  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    return on(this, type, listener, false);
  },
  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    return on(this, type, listener, true);
  },
  /** @param {string} type @param {EventListener} listener */
  off(type, listener) {
    const wrappers = wrappersOf(this, type);
    this.removeEventListener(type, wrappers.get(listener) ?? listener);
    wrappers.delete(listener);
    return this;
  },
  /** @param {string} [type] */
  removeAllListeners(type) {
    for (const each of type === undefined ? additions.eventNames.call(this) : [type]) {
      wrappersOf(this, each).clear();
      for (const listener of host.listeners(this, each)) additions.off.call(this, each, listener);
    }
    return this;
  },
  /** @param {string} type @param {unknown} [value] */
  emit(type, value) {
    const heard = host.listeners(this, type).length > 0;
    const Kind = host.web(type.startsWith('message') ? 'MessageEvent' : 'CustomEvent');
    this.dispatchEvent(new Kind(type, { data: value, detail: value }));
    return heard;
  },
  /** @param {string} type */
  listenerCount(type) {
    return host.listeners(this, type).length;
  },
  eventNames() {
    const types = new Set([...stateOf(this).wrappers.keys(), 'message', 'messageerror', 'close']);
    return [...types].filter((type) => host.listeners(this, type).length > 0);
  },
  /** @param {number} limit */
  setMaxListeners(limit) {
    Object(require('./events')).setMaxListeners(limit, this);
  },
  getMaxListeners() {
    return Object(require('./events')).getMaxListeners(this);
  },
};
Object.assign(Port.prototype, additions, { addListener: additions.on, removeListener: additions.off });
Object.defineProperty(Port.prototype, 'onmessage', {
  ...onmessage,
  set(listener) {
    onmessage?.set?.call(this, listener);
    noteListeners(this);
  },
});

/** @param {MessagePort} port @returns {{message: any} | undefined} */
function receiveMessageOnPort(port) {
  if (port instanceof Broadcast) host.notModelled('receiveMessageOnPort of a BroadcastChannel');
  if (!(port instanceof Port)) {
    const { coded } = require('./_errors');
    throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'The "port" argument must be a MessagePort instance');
  }
  threads.communicate('before it looks for a message');
  const received = threads.take(port);
  if (!received && states.get(port)?.hungUp) followOtherEnd(port);
  return received;
}

/** Posts without an open choice, for what no script sees arrive. @param {MessagePort} port @param {unknown[]} args */
function postQuietly(port, ...args) {
  postMessage.apply(port, args);
  for (const item of transferListOf(args[1])) if (states.has(item)) shut(item);
}

module.exports = { postQuietly, receiveMessageOnPort, untransferable };
