// The functions of https://nodejs.org/api/events.html that wait for events.
'use strict';

const {
  AbortError, checkInteger, checkObject, checkSignal, checkType, invalidType, throwIfAborted,
} = require('./_errors');

/** @typedef {string | symbol} Type */

/**
 * An EventEmitter or an EventTarget, or anything with the methods of one.
 * @typedef {Partial<Record<'on' | 'once' | 'removeListener' | 'pause' | 'resume', Function>> &
 *   Partial<Record<'addEventListener' | 'removeEventListener', Function>>} Source
 */

/** Listeners that are removed together. */
class Subscriptions {
  /** @type {(() => void)[]} */
  #removals = [];

  /** @param {Source} source @param {Type} type @param {Function} listener */
  add(source, type, listener, once = false) {
    if (typeof source.on === 'function') {
      source[once ? 'once' : 'on']?.(type, listener);
      this.#removals.push(() => source.removeListener?.(type, listener));
    } else if (typeof source.addEventListener === 'function') {
      source.addEventListener(type, listener, { once });
      this.#removals.push(() => source.removeEventListener?.(type, listener));
    } else {
      throw invalidType('emitter', 'an instance of EventEmitter', source);
    }
  }

  /**
   * Listens for what makes a wait fail.
   * @param {Source} source
   * @param {Type} type
   * @param {AbortSignal | undefined} signal
   * @param {(error: unknown) => void} fail
   */
  addFailures(source, type, signal, fail, once = false) {
    if (type !== 'error' && typeof source.on === 'function') this.add(source, 'error', fail, once);
    if (signal) this.#removals.push(whenAborted(signal, () => fail(new AbortError(signal))));
  }

  clear() {
    for (const remove of this.#removals.splice(0)) remove();
  }
}

/**
 * Calls a listener for an abort even if an earlier one stops the event, and returns what cancels that.
 * @param {AbortSignal} signal
 * @param {(event: Event) => void} listener
 */
function whenAborted(signal, listener) {
  // The event of a signal that follows this one comes right after its own, and is out of other listeners' reach.
  const follower = AbortSignal.any([signal]);
  function cancel() {
    signal.removeEventListener('abort', call);
    follower.removeEventListener('abort', call);
  }
  /** @param {Event} event */
  function call(event) {
    cancel();
    listener.call(signal, event);
  }
  signal.addEventListener('abort', call);
  follower.addEventListener('abort', call);
  return cancel;
}

/** @param {AbortSignal} signal @param {(event?: Event) => void} listener */
function addAbortListener(signal, listener) {
  if (signal === undefined) throw invalidType('signal', 'an instance of AbortSignal', signal);
  checkSignal(signal, 'signal');
  checkType(listener, 'listener', 'function');
  if (signal.aborted) queueMicrotask(() => listener());
  const cancel = signal.aborted ? () => {} : whenAborted(signal, listener);
  return { __proto__: null, [Symbol.dispose]: cancel };
}

/** @param {Source} source @param {Type} type @param {AbortSignal} [signal] @returns {Promise<unknown[]>} */
const nextEvent = (source, type, signal) => new Promise((resolve, reject) => {
  const subscriptions = new Subscriptions();
  subscriptions.add(source, type, /** @param {unknown[]} args */ (...args) => {
    subscriptions.clear();
    resolve(args);
  }, true);
  subscriptions.addFailures(source, type, signal, (error) => {
    subscriptions.clear();
    reject(error);
  }, true);
});

/**
 * As an async function, it takes two more jobs than Node 10's to pass the result on.
 * @param {Source} source
 * @param {Type} type
 * @param {{signal?: AbortSignal}} options
 */
async function once(source, type, options = {}) {
  checkObject(options, 'options');
  checkSignal(options.signal);
  throwIfAborted(options.signal);
  return nextEvent(source, type, options.signal);
}

/**
 * @typedef {object} OnOptions
 * @property {AbortSignal} [signal]
 * @property {Type[]} [close]
 * @property {number} [highWaterMark]
 * @property {number} [lowWaterMark]
 * @property {number} [highWatermark] an older spelling
 * @property {number} [lowWatermark] an older spelling
 */

const asyncIteratorPrototype = Object.getPrototypeOf(Object.getPrototypeOf(async function* () {}).prototype);

/** @param {Source} source @param {Type} type @param {OnOptions} options @returns {AsyncIterableIterator<unknown[]>} */
function on(source, type, options = {}) {
  checkObject(options, 'options');
  checkSignal(options.signal);
  throwIfAborted(options.signal);
  const high = options.highWaterMark ?? options.highWatermark ?? Number.MAX_SAFE_INTEGER;
  const low = options.lowWaterMark ?? options.lowWatermark ?? 1;
  checkInteger(high, 'options.highWaterMark', 1);
  checkInteger(low, 'options.lowWaterMark', 1);

  const subscriptions = new Subscriptions();
  /** @type {unknown[][]} */
  const events = [];
  /** @type {PromiseWithResolvers<IteratorResult<unknown[]>>[]} */
  const readers = [];
  /** @type {unknown} */
  let failure;
  let paused = false;
  let finished = false;

  function finish() {
    subscriptions.clear();
    finished = true;
    paused = false;
    for (const reader of readers.splice(0)) reader.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }

  /** @param {unknown} error */
  function fail(error) {
    if (readers.length) readers.shift()?.reject(error);
    else failure = error;
    finish();
  }

  /** @param {unknown[]} value */
  function receive(...value) {
    if (readers.length) {
      readers.shift()?.resolve({ value, done: false });
      return;
    }
    if (!paused && events.length >= high) {
      paused = true;
      /** @type {{pause: Function}} */ (source).pause();
    }
    events.push(value);
  }

  function next() {
    if (events.length) {
      const value = events.shift();
      if (paused && events.length < low) {
        /** @type {{resume: Function}} */ (source).resume();
        paused = false;
      }
      return Promise.resolve({ value, done: false });
    }
    if (failure) {
      const rejection = Promise.reject(failure);
      failure = undefined;
      return rejection;
    }
    if (finished) return finish();
    const reader = Promise.withResolvers();
    readers.push(reader);
    return reader.promise;
  }

  subscriptions.add(source, type, receive);
  subscriptions.addFailures(source, type, options.signal, fail);
  for (const name of options.close ?? []) subscriptions.add(source, name, finish);

  return Object.assign(Object.create(asyncIteratorPrototype), {
    next,
    return: finish,
    /** @param {unknown} error */
    throw(error) {
      if (!(error instanceof Error)) throw invalidType('EventEmitter.AsyncIterator', 'an instance of Error', error);
      fail(error);
    },
  });
}

/** @param {Source} source @param {Type} type */
const oldOnce = (source, type) => nextEvent(source, type);

module.exports = { addAbortListener, on, once: host.old ? oldOnce : once };
