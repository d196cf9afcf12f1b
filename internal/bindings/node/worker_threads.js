// Node's additions to message ports: https://nodejs.org/api/worker_threads.html. Its threads are not modelled.
'use strict';

const [Channel, MessagePort, Event] = ['MessageChannel', 'MessagePort', 'Event'].map(host.web);
const port = MessagePort.prototype, { addEventListener, close } = port;
const onmessage = Object.getOwnPropertyDescriptor(port, 'onmessage');

/** @typedef {{setRef(referenced: boolean): void, wrappers: Map<Function, Function>, closed?: boolean, other?: MessagePort}} State */
/** @type {WeakMap<MessagePort, State>} */
const states = new WeakMap();

/** @param {MessagePort} p @returns {State} */
function stateOf(p) {
  if (!states.has(p)) states.set(p, { setRef: host.handle('MessagePort'), wrappers: new Map() });
  return states.get(p);
}

/** @param {MessagePort} p @param {string} type @param {Function} listener @param {boolean} once */
function on(p, type, listener, once) {
  const wrapper = (event) => {
    try {
      listener.apply(p, type === 'message' ? [event.data] : []);
    } catch (error) {
      host.nextTick(() => { throw error; }); // as Node does for every listener of an EventTarget
    }
  };
  stateOf(p).wrappers.set(listener, wrapper);
  p.addEventListener(type, wrapper, { once });
  if (once && type === 'message') p.addEventListener(type, () => p.unref(), { once });
  return p;
}

/** @param {MessagePort} p */
function shut(p) {
  stateOf(p).closed = true;
  p.unref();
  close.call(p);
  host.defer('close phase', 'close', () => p.dispatchEvent(new Event('close')));
}

// A port with a listener for messages is started, and keeps the process alive.
Object.assign(port, {
  addEventListener(type, ...rest) {
    addEventListener.call(this, type, ...rest);
    if (type === 'message') { this.start(); this.ref(); }
  },
  on(type, listener) { return on(this, type, listener, false); },
  once(type, listener) { return on(this, type, listener, true); },
  off(type, listener) { this.removeEventListener(type, stateOf(this).wrappers.get(listener)); return this; },
  ref() { stateOf(this).setRef(!stateOf(this).closed); },
  unref() { stateOf(this).setRef(false); },
  close() {
    const { closed, other } = stateOf(this);
    if (closed) return;
    shut(this);
    // The other end closes once it has had the messages that were sent.
    if (other) host.afterMessages(other, () => stateOf(other).closed || shut(other));
  },
});
port.removeListener = port.off;
Object.defineProperty(port, 'onmessage', {
  ...onmessage,
  set(listener) { onmessage.set.call(this, listener); if (listener) this.ref(); else this.unref(); },
});

// Each port must know the other, to close it.
const getters = ['port1', 'port2'].map((name) => Object.getOwnPropertyDescriptor(Channel.prototype, name).get);
getters.forEach((getter, i) => Object.defineProperty(Channel.prototype, `port${i + 1}`, {
  get() {
    stateOf(getter.call(this)).other = getters[1 - i].call(this);
    return getter.call(this);
  },
}));

module.exports = {
  isMainThread: true, parentPort: null, threadId: 0, MessageChannel: Channel, MessagePort, BroadcastChannel: host.web('BroadcastChannel'),
  Worker: function () { throw Object.assign(new Error('loopsim does not model the threads of worker_threads'), { code: 'ERR_NOT_MODELLED' }); },
};
