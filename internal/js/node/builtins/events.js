// https://nodejs.org/api/events.html
'use strict';

const { checkType, coded, invalidType, outOfRange } = require('./_errors');

/** @typedef {string | symbol} Type */
/** @typedef {Function & {listener?: Function}} Listener */

/**
 * Libraries read _events, so it has Node's form: a lone listener stands without a list.
 * @typedef {Record<Type, Listener | (Listener[] & {warned?: boolean}) | undefined>} Table
 */

const errorMonitor = Symbol('events.errorMonitor');
const captureRejectionSymbol = Symbol.for('nodejs.rejection');
const captures = Symbol('kCapture');

let defaultMaxListeners = 10;

/** @param {number} n @param {string} name */
function checkLimit(n, name) {
  checkType(n, name, 'number');
  if (!(n >= 0)) throw outOfRange(name, '>= 0', n);
}

/** @param {Emitter} emitter @returns {Table} */
function table(emitter) {
  if (!emitter._events) {
    emitter._events = /** @type {Table} */ (Object.create(null));
    emitter._eventsCount = 0;
  }
  return emitter._events;
}

/** @param {Emitter} emitter @param {Type} type @returns {Listener[]} the live list, if there is one */
function listOf(emitter, type) {
  const entry = emitter._events?.[type];
  return typeof entry === 'function' ? [entry] : entry ?? [];
}

/** @param {Emitter} emitter @param {Type} type @param {Listener[]} list */
function store(emitter, type, list) {
  const events = table(emitter);
  emitter._eventsCount += Number(list.length > 0) - Number(events[type] !== undefined);
  if (list.length) events[type] = list.length === 1 ? list[0] : list;
  else delete events[type];
}

/** @param {string} kind @param {string} text @param {object} details */
function warnOfLeak(kind, text, details) {
  const warning = new Error(`Possible ${kind} memory leak detected. ${text} to increase limit`);
  require('./process').emitWarning(Object.assign(warning, { name: 'MaxListenersExceededWarning' }, details));
}

/** @param {Emitter} emitter @param {Type} type @param {Listener} listener @param {'push' | 'unshift'} where */
function add(emitter, type, listener, where) {
  checkType(listener, 'listener', 'function');
  if (table(emitter).newListener) emitter.emit('newListener', type, listener.listener ?? listener);
  /** @type {Listener[] & {warned?: boolean}} */
  const list = listOf(emitter, type);
  const count = list[where](listener);
  store(emitter, type, list);
  const limit = emitter._maxListeners ?? defaultMaxListeners;
  if (limit > 0 && count > Math.max(limit, 1) && !list.warned) {
    list.warned = true;
    const owner = host.old ? '' : ` to ${host.inspect(emitter, -1)}. MaxListeners is ${limit}`;
    const text = `${count} ${String(type)} listeners added${owner}. Use emitter.setMaxListeners()`;
    warnOfLeak('EventEmitter', text, { emitter, type, count });
  }
  return emitter;
}

/** @param {Emitter} emitter @param {Type} type @param {Listener} listener @returns {Listener} */
function onlyOnce(emitter, type, listener) {
  checkType(listener, 'listener', 'function');
  let fired = false;
  /** @param {unknown[]} args */
  function onceWrapper(...args) {
    if (fired) return undefined;
    emitter.removeListener(type, onceWrapper);
    fired = true;
    return listener.apply(emitter, args);
  }
  return Object.assign(onceWrapper, { listener });
}

/**
 * https://nodejs.org/api/events.html#capture-rejections-of-promises
 * @param {Emitter & {[captureRejectionSymbol]?: Function}} emitter
 * @param {PromiseLike<unknown>} result of a listener
 * @param {Type} type
 * @param {unknown[]} args
 */
function capture(emitter, result, type, args) {
  /** @param {unknown} error */
  function report(error) {
    if (typeof emitter[captureRejectionSymbol] === 'function') {
      emitter[captureRejectionSymbol](error, type, ...args);
      return;
    }
    // A listener for errors that rejects too would otherwise never end.
    const before = emitter[captures];
    emitter[captures] = false;
    try {
      emitter.emit('error', error);
    } finally {
      emitter[captures] = before;
    }
  }
  try {
    const { then } = result;
    if (typeof then === 'function') then.call(result, undefined, (error) => host.nextTick(report, error));
  } catch (error) {
    emitter.emit('error', error);
  }
}

/** @param {unknown} context what was emitted as an error that nothing listens for */
function unhandled(context) {
  if (context instanceof Error) return context;
  const error = coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${host.inspect(context, 2)})`);
  return Object.assign(error, { context });
}

/** The methods of an EventEmitter. */
class Emitter {
  /** @type {Table | undefined} */
  _events;
  _eventsCount = 0;
  /** @type {number | undefined} */
  _maxListeners;
  [captures] = false;

  /** @param {number} n */
  setMaxListeners(n) {
    checkLimit(n, 'setMaxListeners');
    this._maxListeners = n;
    return this;
  }

  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  }

  /** @param {Type} type @param {unknown[]} args @returns {boolean} */
  emit(type, ...args) {
    if (type === 'error') {
      if (this._events?.[errorMonitor]) this.emit(errorMonitor, ...args);
      if (!this._events?.error) throw unhandled(args[0]);
    }
    const list = listOf(this, type).slice();
    for (const listener of list) {
      const result = listener.apply(this, args);
      if (this[captures] && result !== undefined && result !== null) capture(this, result, type, args);
    }
    return list.length > 0;
  }

  /** @param {Type} type @param {Listener} listener @returns {this} */
  on(type, listener) {
    add(this, type, listener, 'push');
    return this;
  }

  /** @param {Type} type @param {Listener} listener @returns {this} */
  prependListener(type, listener) {
    add(this, type, listener, 'unshift');
    return this;
  }

  /** @param {Type} type @param {Listener} listener @returns {this} */
  once(type, listener) {
    this.on(type, onlyOnce(this, type, listener));
    return this;
  }

  /** @param {Type} type @param {Listener} listener @returns {this} */
  prependOnceListener(type, listener) {
    this.prependListener(type, onlyOnce(this, type, listener));
    return this;
  }

  /** @param {Type} type @param {Listener} listener @returns {this} */
  removeListener(type, listener) {
    checkType(listener, 'listener', 'function');
    const list = listOf(this, type);
    const at = list.findLastIndex((entry) => entry === listener || entry.listener === listener);
    if (at < 0) return this;
    const [removed] = list.splice(at, 1);
    store(this, type, list);
    // Node tells of the listener behind a wrapper only if it was the last of its type.
    const shown = list.length && !host.old ? listener : removed.listener ?? listener;
    if (this._events?.removeListener) this.emit('removeListener', type, shown);
    return this;
  }

  /** @param {Type[]} types one, or none for all @returns {this} */
  removeAllListeners(...types) {
    if (!types.length) {
      const names = Reflect.ownKeys(this._events ?? {}).filter((name) => name !== 'removeListener');
      for (const name of [...names, 'removeListener']) Emitter.prototype.removeAllListeners.call(this, name);
    } else if (this._events?.removeListener) {
      for (const listener of listOf(this, types[0]).toReversed()) this.removeListener(types[0], listener);
    } else {
      store(this, types[0], []);
    }
    return this;
  }

  /** @param {Type} type */
  listeners(type) {
    return listOf(this, type).map((entry) => entry.listener ?? entry);
  }

  /** @param {Type} type */
  rawListeners(type) {
    return listOf(this, type).slice();
  }

  /** @param {Type} type @param {Function} [listener] */
  listenerCount(type, listener) {
    const list = listOf(this, type);
    if (listener === undefined || listener === null || host.old) return list.length;
    return list.filter((entry) => entry === listener || entry.listener === listener).length;
  }

  eventNames() {
    return Reflect.ownKeys(this._events ?? {});
  }
}

/**
 * A function with enumerable methods, since old code calls it without new and copies its prototype.
 * @this {Emitter}
 * @param {{captureRejections?: boolean}} [options]
 */
function EventEmitter(options) {
  if (this._events === Object.getPrototypeOf(this)._events) this._events = undefined;
  table(this);
  this._maxListeners ||= undefined;
  if (host.old) return;
  if (options?.captureRejections) checkType(options.captureRejections, 'options.captureRejections', 'boolean');
  this[captures] = options?.captureRejections || prototype[captures];
}

/** @type {Emitter} */
const prototype = Object.assign(EventEmitter.prototype, new Emitter());
for (const name of Object.getOwnPropertyNames(Emitter.prototype)) {
  if (name !== 'constructor') Reflect.set(prototype, name, Reflect.get(Emitter.prototype, name));
}
Object.assign(prototype, { addListener: prototype.on, off: prototype.removeListener });

/** @type {WeakMap<EventTarget, {limit: number, warned?: boolean}>} */
const targets = new WeakMap();

/** @param {unknown} value @returns {value is EventTarget} */
const isTarget = (value) => value instanceof host.web('EventTarget');

/** @param {EventTarget} target */
function stateOf(target) {
  const state = targets.get(target) ?? { limit: target instanceof host.web('AbortSignal') ? 0 : defaultMaxListeners };
  targets.set(target, state);
  return state;
}

/** Called for each listener that an EventTarget gets. @param {EventTarget} target @param {string} type */
function listenerAdded(target, type) {
  const state = stateOf(target);
  const count = state.limit && !state.warned ? host.listeners(target, type).length : 0;
  if (count <= state.limit) return;
  state.warned = true;
  const owner = `${target.constructor.name}. MaxListeners is ${state.limit}`;
  const text = `${count} ${type} listeners added to ${owner}. Use events.setMaxListeners()`;
  warnOfLeak('EventTarget', text, { target, type, count });
}

/** @param {string} name @param {unknown} value */
const notASource = (name, value) => invalidType(name, 'an instance of EventEmitter or EventTarget', value);

/** What came after Node 10. */
const newer = {
  errorMonitor, captureRejectionSymbol,
  on: require('./_events_waiting').on,
  addAbortListener: require('./_events_waiting').addAbortListener,

  /** @param {Emitter | EventTarget} source @param {Type} type */
  getEventListeners(source, type) {
    if (isTarget(source)) return host.listeners(source, String(type));
    if (typeof source.listeners !== 'function') throw notASource('emitter', source);
    return source.listeners(type);
  },

  /** @param {Emitter | EventTarget} source */
  getMaxListeners(source) {
    if (isTarget(source)) return stateOf(source).limit;
    if (typeof source?.getMaxListeners !== 'function') throw notASource('emitter', source);
    return source._maxListeners ?? defaultMaxListeners;
  },

  /** @param {number} n @param {(Emitter | EventTarget)[]} sources */
  setMaxListeners(n = defaultMaxListeners, ...sources) {
    checkLimit(n, 'setMaxListeners');
    if (!sources.length) defaultMaxListeners = n;
    for (const source of sources) {
      if (isTarget(source)) targets.set(source, { limit: n });
      else if (typeof source.setMaxListeners === 'function') source.setMaxListeners(n);
      else throw notASource('eventTargets', source);
    }
  },

  get captureRejections() {
    return prototype[captures];
  },
  set captureRejections(value) {
    checkType(value, 'EventEmitter.captureRejections', 'boolean');
    prototype[captures] = value;
  },

  get EventEmitterAsyncResource() {
    return require('./_events_resource');
  },
};

const statics = {
  EventEmitter,
  once: require('./_events_waiting').once,
  usingDomains: false,

  /** @param {Emitter | EventTarget} source @param {Type} type */
  listenerCount(source, type) {
    if (isTarget(source)) return host.listeners(source, String(type)).length;
    if (typeof source.listenerCount !== 'function') throw notASource('emitter', source);
    return source.listenerCount(type);
  },

  get defaultMaxListeners() {
    return defaultMaxListeners;
  },
  set defaultMaxListeners(n) {
    checkLimit(n, 'defaultMaxListeners');
    defaultMaxListeners = n;
  },
};

Object.defineProperties(EventEmitter, Object.getOwnPropertyDescriptors(statics));
if (!host.old) Object.defineProperties(EventEmitter, Object.getOwnPropertyDescriptors(newer));
Object.defineProperty(EventEmitter, '_listenerAdded', { value: listenerAdded });

module.exports = /** @type {typeof Emitter} */ (/** @type {unknown} */ (EventEmitter));
