// Node's additions to message ports: https://nodejs.org/api/worker_threads.html. Its threads are not modelled.
'use strict';

const Channel = host.web('MessageChannel');
const Port = host.web('MessagePort');
const { addEventListener, close, postMessage } = Port.prototype;
const onmessage = Object.getOwnPropertyDescriptor(Port.prototype, 'onmessage');

/**
 * @typedef {object} State
 * @property {(referenced: boolean) => void} setRef
 * @property {Map<Function, EventListener>} wrappers
 * @property {boolean} [closed]
 * @property {MessagePort} [other]
 */

/** @type {WeakMap<MessagePort, State>} */
const states = new WeakMap();

/** @param {MessagePort} port @returns {State} */
function stateOf(port) {
  const state = states.get(port) ?? { setRef: host.handle('MessagePort'), wrappers: new Map() };
  states.set(port, state);
  return state;
}

/** @param {MessagePort} port @param {boolean} referenced */
const setRef = (port, referenced) => stateOf(port).setRef(referenced && !stateOf(port).closed);

/** @param {MessagePort} port @param {string} type @param {Function} listener @param {boolean} once */
function on(port, type, listener, once) {
  /** @param {Event & {data?: unknown}} event */
  const wrapper = (event) => {
    try {
      listener.apply(port, type === 'message' ? [event.data] : []);
    } catch (error) {
      // As Node does for every listener of an EventTarget.
      host.nextTick(() => {
        throw error;
      });
    }
  };
  stateOf(port).wrappers.set(listener, wrapper);
  port.addEventListener(type, wrapper, { once });
  if (once && type === 'message') port.addEventListener(type, () => setRef(port, false), { once });
  return port;
}

/** A port that is closed during a batch of messages still gets the rest of that batch. @param {MessagePort} port */
function shut(port) {
  stateOf(port).closed = true;
  setRef(port, false);
  if (!host.isDelivering(port)) close.call(port);
  host.defer('close phase', 'close', () => {
    close.call(port);
    port.dispatchEvent(new (host.web('Event'))('close'));
  });
}

/** @type {Record<string, Function> & ThisType<MessagePort>} */
const additions = {
  /** A port with a listener for messages is started, and keeps the process alive. @param {unknown[]} args */
  addEventListener(...args) {
    addEventListener.apply(this, args);
    if (args[0] !== 'message') return;
    this.start();
    setRef(this, true);
  },
  /** @param {unknown[]} args */
  postMessage(...args) {
    if (!stateOf(this).closed) postMessage.apply(this, args);
  },
  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    return on(this, type, listener, false);
  },
  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    return on(this, type, listener, true);
  },
  /** @param {string} type @param {Function} listener */
  off(type, listener) {
    const wrapper = stateOf(this).wrappers.get(listener);
    if (wrapper) this.removeEventListener(type, wrapper);
    return this;
  },
  ref() {
    setRef(this, true);
  },
  unref() {
    setRef(this, false);
  },
  close() {
    const { closed, other } = stateOf(this);
    if (closed) return;
    shut(this);
    // The other end closes once it has had the messages that were sent.
    if (other) host.afterMessages(other, () => stateOf(other).closed || shut(other));
  },
};
Object.assign(Port.prototype, additions, { removeListener: additions.off });
Object.defineProperty(Port.prototype, 'onmessage', {
  ...onmessage,
  set(listener) {
    onmessage?.set?.call(this, listener);
    setRef(this, Boolean(listener));
  },
});

// Each port must know the other, to close it.
const getters = ['port1', 'port2'].map((name) => Object.getOwnPropertyDescriptor(Channel.prototype, name)?.get);
getters.forEach((getter, i) => Object.defineProperty(Channel.prototype, `port${i + 1}`, {
  get() {
    stateOf(getter?.call(this)).other = getters[1 - i]?.call(this);
    return getter?.call(this);
  },
}));

class Worker {
  constructor() {
    host.notModelled('the threads of worker_threads');
  }
}

module.exports = {
  isMainThread: true, parentPort: null, threadId: 0,
  MessageChannel: Channel, MessagePort: Port, BroadcastChannel: host.web('BroadcastChannel'), Worker,
};
