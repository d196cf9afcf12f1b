// https://nodejs.org/api/async_context.html. The hooks of https://nodejs.org/api/async_hooks.html are not modelled.
'use strict';

const { checkObject, checkType, coded } = require('./_errors');

const context = host.asyncContext();

/** The id of the main script, and then the last one given out. */
const mainId = 1;
let lastId = mainId;
/** @type {AsyncResource | undefined} the resource whose runInAsyncScope is running */
let running;

/** @param {Function} bound @param {Function} original */
const withLengthOf = (bound, original) => Object.defineProperty(bound, 'length', { value: original.length });

class AsyncResource {
  #frame = context.capture();
  #id = ++lastId;
  #trigger;

  /** @param {string} type @param {number | {triggerAsyncId?: number}} [options] */
  constructor(type, options = {}) {
    checkType(type, 'type', 'string');
    const trigger = typeof options === 'number' ? options : options.triggerAsyncId;
    if (trigger !== undefined && !(Number.isSafeInteger(trigger) && trigger >= -1)) {
      throw coded(RangeError, 'ERR_INVALID_ASYNC_ID', `Invalid triggerAsyncId value: ${trigger}`);
    }
    this.#trigger = trigger ?? running?.asyncId() ?? mainId;
  }

  /** @param {Function} callback @param {unknown} [self] @param {unknown[]} args */
  runInAsyncScope(callback, self, ...args) {
    const outerFrame = context.capture();
    const outer = running;
    context.enter(this.#frame);
    running = this;
    try {
      return Reflect.apply(callback, self, args);
    } finally {
      running = outer;
      context.enter(outerFrame);
    }
  }

  emitDestroy() {
    return this;
  }

  asyncId() {
    return this.#id;
  }

  triggerAsyncId() {
    return this.#trigger;
  }

  /** @param {Function} callback @param {unknown} [self] */
  bind(callback, self) {
    checkType(callback, 'fn', 'function');
    const resource = this;
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return resource.runInAsyncScope(callback, self === undefined ? this : self, ...args);
    }
    return withLengthOf(bound, callback);
  }

  /** @param {Function} callback @param {string} [type] @param {unknown} [self] */
  static bind(callback, type, self) {
    return new AsyncResource(type || callback?.name || 'bound-anonymous-fn').bind(callback, self);
  }
}

class AsyncLocalStorage {
  #defaultValue;
  #name;

  /** @param {{defaultValue?: unknown, name?: string}} [options] */
  constructor(options = {}) {
    checkObject(options, 'options');
    this.#defaultValue = options.defaultValue;
    this.#name = options.name === undefined ? '' : `${options.name}`;
  }

  get name() {
    return this.#name;
  }

  getStore() {
    const stores = context.contents();
    return stores?.has(this) ? stores.get(this) : this.#defaultValue;
  }

  /** @param {unknown} store */
  enterWith(store) {
    context.enter(context.frame(new Map(context.contents()).set(this, store)));
  }

  /**
   * Only this storage is put back afterwards.
   * @param {unknown} store @param {Function} callback @param {unknown[]} args
   */
  run(store, callback, ...args) {
    const outer = this.getStore();
    if (Object.is(outer, store)) return Reflect.apply(callback, null, args);
    this.enterWith(store);
    try {
      return Reflect.apply(callback, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  /** @param {Function} callback @param {unknown[]} args */
  exit(callback, ...args) {
    return this.run(undefined, callback, ...args);
  }

  /** Callbacks that already have the present frame lose the store too. */
  disable() {
    context.contents()?.delete(this);
  }

  /** @param {Function} callback */
  static bind(callback) {
    return AsyncResource.bind(callback);
  }

  static snapshot() {
    return AsyncLocalStorage.bind((/** @type {Function} */ callback, /** @type {unknown[]} */ ...args) =>
      callback(...args));
  }
}

/** @param {string} name @returns {AsyncResource} */
const runningFor = (name) => running ?? host.notModelled(`async_hooks.${name} outside runInAsyncScope`);

module.exports = {
  ...!host.old && { AsyncLocalStorage },
  createHook: () => ({
    enable: () => host.notModelled('async_hooks.createHook'),
    disable() {
      return this;
    },
  }),
  executionAsyncId: () => runningFor('executionAsyncId').asyncId(),
  triggerAsyncId: () => runningFor('triggerAsyncId').triggerAsyncId(),
  executionAsyncResource: () => runningFor('executionAsyncResource'),
  AsyncResource,
};
