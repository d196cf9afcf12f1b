// https://nodejs.org/api/vm.html
'use strict';

const { checkObject, checkType, invalidType } = require('./_errors');

const machines = host.machines();
const thisRealm = machines.thisRealm();

/** @typedef {{filename?: string, lineOffset?: number, timeout?: number}} Options */

const DONT_CONTEXTIFY = Symbol('vm_context_no_contextify');

/**
 * A realm whose global variables are the properties of an object. V8 intercepts each access. Here a property is linked
 * by an accessor, and what a script declares, which cannot be one, is copied before and after each run.
 */
class Context {
  /** @type {Set<Function | undefined>} */
  #getters = new Set();
  #builtIns;

  /** @param {any} sandbox */
  constructor(sandbox) {
    this.realm = machines.newRealm();
    const { global } = this.realm;
    this.sandbox = sandbox === DONT_CONTEXTIFY ? global : sandbox;
    const silent = Object.fromEntries(Object.keys(console).map((name) => [name, () => {}]));
    Object.defineProperty(global, 'console', { value: silent, writable: true, configurable: true });
    // Only these know the virtual clock and the locales.
    for (const name of ['Date', 'Intl']) {
      Object.defineProperty(global, name, { value: thisRealm.global[name], writable: true, configurable: true });
    }
    this.#builtIns = new Set(Reflect.ownKeys(global));
  }

  #link() {
    const { sandbox, realm: { global } } = this;
    for (const key of Reflect.ownKeys(sandbox)) {
      if (this.#getters.has(Object.getOwnPropertyDescriptor(global, key)?.get)) continue;
      const get = () => sandbox[key];
      const set = (/** @type {unknown} */ value) => Reflect.set(sandbox, key, value);
      const linked = Reflect.defineProperty(global, key, { get, set, enumerable: true, configurable: true });
      if (linked) this.#getters.add(get);
      else Reflect.set(global, key, sandbox[key]);
    }
  }

  #collect() {
    const { sandbox, realm: { global } } = this;
    for (const key of Reflect.ownKeys(global)) {
      const property = Object.getOwnPropertyDescriptor(global, key) ?? {};
      if (this.#getters.has(property.get) || (this.#builtIns.has(key) && !Object.hasOwn(sandbox, key))) continue;
      Reflect.defineProperty(sandbox, key, { ...property, configurable: true });
    }
    this.#link();
  }

  /** @type {ScriptRunner} */
  run = (...script) => {
    if (this.sandbox === this.realm.global) return this.realm.run(...script);
    this.#link();
    try {
      return this.realm.run(...script);
    } finally {
      this.#collect();
    }
  };
}

/** @type {WeakMap<object, Context>} */
const contexts = new WeakMap();

/** @param {any} sandbox @param {Record<string, unknown>} options @returns {object} */
function createContext(sandbox = {}, options = {}) {
  if (contexts.has(sandbox)) return sandbox;
  if (sandbox !== DONT_CONTEXTIFY && typeof sandbox !== 'function') checkObject(sandbox, 'contextObject');
  for (const name of ['microtaskMode', 'codeGeneration', 'contextCodeGeneration']) {
    if (options[name]) host.notModelled(`vm's option ${name}`);
  }
  const context = new Context(sandbox);
  contexts.set(context.sandbox, context);
  return context.sandbox;
}

/** @param {object} sandbox @param {string} name */
function contextOf(sandbox, name) {
  const context = contexts.get(sandbox);
  if (!context) throw invalidType(name, Object(sandbox) === sandbox ? 'an vm.Context' : 'of type object', sandbox);
  return context;
}

/** @param {Options | string} options @returns {Options} */
const optionsOf = (options = {}) => typeof options === 'string' ? { filename: options } : options;

class Script {
  /** @type {Parameters<ScriptRunner>} */
  #source;

  /** @param {string} code @param {Options | string} [options] */
  constructor(code, options) {
    const { filename = 'evalmachine.<anonymous>', lineOffset = 0 } = optionsOf(options);
    this.#source = [`${code}`, filename, lineOffset, '', ''];
    machines.check(...this.#source);
  }

  /** @param {{run: ScriptRunner}} realm @param {Options | string} [options] */
  #runIn(realm, options) {
    const { timeout = Infinity } = optionsOf(options);
    const start = host.now();
    const result = realm.run(...this.#source);
    if (host.now() - start > timeout * 1e6) host.notModelled("the expiry of vm's timeout");
    return result;
  }

  /** @param {Options | string} [options] */
  runInThisContext(options) {
    return this.#runIn(thisRealm, options);
  }

  /** @param {object} sandbox @param {Options | string} [options] */
  runInContext(sandbox, options) {
    return this.#runIn(contextOf(sandbox, 'contextifiedObject'), options);
  }

  /** @param {object} [sandbox] @param {Options | string} [options] */
  runInNewContext(sandbox, options) {
    return this.runInContext(createContext(sandbox, optionsOf(options)), options);
  }
}

/**
 * @param {string} code
 * @param {string[]} parameters
 * @param {Options & {parsingContext?: object, contextExtensions?: object[]}} options
 */
function compileFunction(code, parameters = [], options = {}) {
  checkType(code, 'code', 'string');
  const { filename = '', lineOffset = 0, parsingContext, contextExtensions } = options;
  if (contextExtensions?.length) host.notModelled("vm's option contextExtensions");
  const realm = parsingContext ? contextOf(parsingContext, 'options.parsingContext') : thisRealm;
  return realm.run(code, filename, lineOffset, `(function (${parameters.join(', ')}) {`, '\n})');
}

module.exports = {
  Script, createContext,
  ...!host.old && { constants: { DONT_CONTEXTIFY } },
  compileFunction,
  /** @param {object} value */
  isContext: (value) => contexts.has(value),
  /** @param {string} code @param {Options | string} [options] */
  createScript: (code, options) => new Script(code, options),
  /** @param {string} code @param {Options | string} [options] */
  runInThisContext: (code, options) => new Script(code, options).runInThisContext(options),
  /** @param {string} code @param {object} sandbox @param {Options | string} [options] */
  runInContext: (code, sandbox, options) => new Script(code, options).runInContext(sandbox, options),
  /** @param {string} code @param {object} [sandbox] @param {Options | string} [options] */
  runInNewContext: (code, sandbox, options) => new Script(code, options).runInNewContext(sandbox, options),
};
