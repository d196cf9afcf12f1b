// https://nodejs.org/api/events.html
'use strict';

/** @typedef {Function & {listener?: Function}} Listener */

/** @param {object} emitter @returns {Map<string | symbol, Listener[]>} lists that are replaced, never changed, while they are emitted */
function table(emitter) {
  if (!Object.hasOwn(emitter, '_events')) Object.defineProperty(emitter, '_events', { value: new Map(), writable: true });
  return emitter._events;
}

/** @param {object} emitter @param {string | symbol} type @param {Listener} listener @param {boolean} first @param {boolean} once */
function add(emitter, type, listener, first, once) {
  if (typeof listener !== 'function') {
    throw Object.assign(new TypeError('The "listener" argument must be of type function'), { code: 'ERR_INVALID_ARG_TYPE' });
  }
  if (table(emitter).has('newListener')) emitter.emit('newListener', type, listener);
  let fired = false;
  const entry = !once ? listener : Object.assign((...args) => {
    if (fired) return undefined;
    fired = true;
    emitter.removeListener(type, entry);
    return listener.apply(emitter, args);
  }, { listener });
  const list = table(emitter).get(type) ?? [];
  table(emitter).set(type, first ? [entry, ...list] : [...list, entry]);
  return emitter;
}

// A function, since old code calls it without new.
function EventEmitter() {}

Object.assign(EventEmitter.prototype, {
  on(type, listener) { return add(this, type, listener, false, false); },
  once(type, listener) { return add(this, type, listener, false, true); },
  prependListener(type, listener) { return add(this, type, listener, true, false); },
  prependOnceListener(type, listener) { return add(this, type, listener, true, true); },

  removeListener(type, listener) {
    const list = this.rawListeners(type), at = list.findLastIndex((entry) => entry === listener || entry.listener === listener);
    if (at < 0) return this;
    const [removed] = list.splice(at, 1);
    if (list.length) table(this).set(type, list); else table(this).delete(type);
    if (table(this).has('removeListener')) this.emit('removeListener', type, removed.listener ?? removed);
    return this;
  },
  removeAllListeners(...types) {
    for (const type of types.length ? types : this.eventNames()) {
      for (const listener of this.rawListeners(type).reverse()) this.removeListener(type, listener);
    }
    return this;
  },

  emit(type, ...args) {
    const list = table(this).get(type);
    if (!list && type === 'error') {
      throw args[0] instanceof Error ? args[0] :
        Object.assign(new Error(`Unhandled error. (${host.inspect(args[0], 2)})`), { code: 'ERR_UNHANDLED_ERROR' });
    }
    for (const listener of list ?? []) listener.apply(this, args);
    return Boolean(list);
  },

  rawListeners(type) { return [...table(this).get(type) ?? []]; },
  listeners(type) { return this.rawListeners(type).map((entry) => entry.listener ?? entry); },
  listenerCount(type) { return table(this).get(type)?.length ?? 0; },
  eventNames() { return [...table(this).keys()]; },
  setMaxListeners(n) { this._maxListeners = n; return this; },
  getMaxListeners() { return this._maxListeners ?? EventEmitter.defaultMaxListeners; },
});
EventEmitter.prototype.addListener = EventEmitter.prototype.on;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

/**
 * Listens for an event, for errors and for an abort, until the function that it returns is called.
 * @param {EventEmitter | EventTarget} source @param {string} type @param {AbortSignal | undefined} signal
 * @param {(args: unknown[]) => void} onEvent @param {(error: unknown) => void} onError
 * @returns {() => void}
 */
function listen(source, type, signal, onEvent, onError) {
  const listener = (...args) => onEvent(args), onAbort = () => onError(require('timers').abortError(signal));
  const [on, off] = source.on ? ['on', 'removeListener'] : ['addEventListener', 'removeEventListener'];
  source[on](type, listener);
  if (source.on && type !== 'error') source.on('error', onError);
  signal?.addEventListener('abort', onAbort);
  return () => {
    source[off](type, listener);
    source[off]('error', onError);
    signal?.removeEventListener('abort', onAbort);
  };
}

/** @param {EventEmitter | EventTarget} source @param {string} type @returns {Promise<unknown[]>} */
const once = (source, type, { signal } = {}) => new Promise((resolve, reject) => {
  if (signal?.aborted) throw require('timers').abortError(signal);
  const stop = listen(source, type, signal, (args) => { stop(); resolve(args); }, (error) => { stop(); reject(error); });
});

/** @param {EventEmitter | EventTarget} source @param {string} type @returns {AsyncIterableIterator<unknown[]>} */
function on(source, type, { signal } = {}) {
  const events = [], readers = [], end = { value: undefined, done: true };
  let failure, finished = false;
  const finish = () => {
    stop();
    finished = true;
    for (const reader of readers.splice(0)) reader.resolve(end);
    return Promise.resolve(end);
  };
  const stop = listen(source, type, signal,
    (value) => readers.length ? readers.shift().resolve({ value, done: false }) : events.push(value),
    (error) => { if (readers.length) readers.shift().reject(error); else failure = [error]; finish(); });
  return {
    next() {
      if (events.length) return Promise.resolve({ value: events.shift(), done: false });
      if (failure?.length) return Promise.reject(failure.pop());
      return finished ? finish() : new Promise((resolve, reject) => readers.push({ resolve, reject }));
    },
    return: finish,
    [Symbol.asyncIterator]() { return this; },
  };
}

module.exports = Object.assign(EventEmitter, {
  EventEmitter, on, defaultMaxListeners: 10,
  // Today's is an async function, which takes two more jobs to pass the result on.
  once: host.old ? once : async (...args) => once(...args),
});
