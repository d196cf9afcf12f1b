// https://nodejs.org/api/util.html
'use strict';

const {
  checkInteger, checkObject, checkSignal, checkType, coded, describe, invalidType, outOfRange,
} = require('./_errors');
const { inspect } = require('./_inspect');
const { defineLazily } = require('./_lazy');

const { formatWith } = host.utilities();

/** @param {any} original @returns {Function} */
function promisify(original) {
  checkType(original, 'original', 'function');
  const timers = require('./timers');
  let promised = original[promisify.custom];
  if (original === timers.setTimeout) promised ??= timers.promises.setTimeout;
  if (original === timers.setImmediate) promised ??= timers.promises.setImmediate;
  if (promised) {
    checkType(promised, 'util.promisify.custom', 'function');
    return Object.defineProperty(promised, promisify.custom, { value: promised, configurable: true });
  }
  /** @this {unknown} @param {unknown[]} args */
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      /** @param {unknown} error @param {unknown} result */
      const callback = (error, result) => error ? reject(error) : resolve(result);
      original.call(this, ...args, callback);
    });
  }
  Object.setPrototypeOf(promisified, Object.getPrototypeOf(original));
  Object.defineProperty(promisified, promisify.custom, { value: promisified, configurable: true });
  return Object.defineProperties(promisified, Object.getOwnPropertyDescriptors(original));
}
promisify.custom = Symbol.for('nodejs.util.promisify.custom');

/** @param {unknown} reason one that a callback could not tell from success */
function falsyRejection(reason) {
  const error = coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value');
  return Object.assign(error, { reason });
}

/** @param {(...args: unknown[]) => Promise<unknown>} original */
function callbackify(original) {
  checkType(original, 'original', 'function');
  /** @this {unknown} @param {any[]} args */
  function callbackified(...args) {
    const last = args.pop();
    if (typeof last !== 'function') {
      const message = `The last argument must be of type function. Received ${describe(last)}`;
      throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    }
    const callback = last.bind(this);
    original.apply(this, args).then(
      (result) => host.nextTick(callback, null, result),
      (reason) => host.nextTick(callback, reason || falsyRejection(reason)),
    );
  }
  return Object.defineProperties(callbackified, {
    ...Object.getOwnPropertyDescriptors(original),
    length: { value: original.length + 1 },
    name: { value: `${original.name}Callbackified` },
  });
}

/** @param {Function} child @param {Function} parent */
function inherits(child, parent) {
  if (child === undefined || child === null) throw invalidType('ctor', 'of type function', child);
  if (parent === undefined || parent === null) throw invalidType('superCtor', 'of type function', parent);
  if (parent.prototype === undefined) throw invalidType('superCtor.prototype', 'of type object', undefined);
  Object.defineProperty(child, 'super_', { value: parent, writable: true, configurable: true });
  Object.setPrototypeOf(child.prototype, parent.prototype);
}

/** The codes of the deprecations that have been warned of. */
const warned = new Set();

/** @param {Function} original @param {string} message @param {string} [code] @returns {Function} */
function deprecate(original, message, code) {
  if (code !== undefined) checkType(code, 'code', 'string');
  /** @this {unknown} @param {unknown[]} args */
  function deprecated(...args) {
    const process = require('./process');
    if (!process.noDeprecation && !warned.has(code ?? deprecated)) {
      warned.add(code ?? deprecated);
      process.emitWarning(message, 'DeprecationWarning', code);
    }
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  Object.setPrototypeOf(deprecated, original);
  if (original.prototype) deprecated.prototype = original.prototype;
  return Object.defineProperty(deprecated, 'length', { value: original.length });
}

/**
 * NODE_DEBUG counts only as it is when a process starts, and the model's environment starts empty.
 * @param {string} _section
 * @param {(log: Function) => void} [onFirstUse]
 */
function debuglog(_section, onFirstUse) {
  const disabled = () => Object.defineProperty(() => {}, 'enabled', { value: false, enumerable: true });
  function log() {
    const tell = onFirstUse;
    onFirstUse = undefined;
    if (typeof tell === 'function') tell(disabled());
  }
  return Object.defineProperty(log, 'enabled', { value: false, enumerable: true });
}

/** @param {object} options @param {unknown[]} values */
function formatWithOptions(options, ...values) {
  checkObject(options, 'inspectOptions');
  return formatWith(options, ...values);
}

/** @param {number} errno @returns {[string, string] | undefined} */
function systemError(errno) {
  checkType(errno, 'err', 'number');
  if (errno >= 0 || !Number.isSafeInteger(errno)) throw outOfRange('err', 'a negative integer', errno);
  return getSystemErrorMap().get(errno);
}

/** @returns {Map<number, [string, string]>} */
const getSystemErrorMap = () => new Map(require('./_linux').errors.map(([errno, ...texts]) => [errno, texts]));

/** @param {AbortSignal} signal @param {object} resource */
async function aborted(signal, resource) {
  checkSignal(signal ?? null, 'signal');
  if (Object(resource) !== resource) throw invalidType('resource', 'of type object', resource);
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true }));
}

/** @param {any} count @param {{sourceMap?: boolean}} [options] @returns {object[]} */
function getCallSites(count = 10, options) {
  if (typeof count === 'object') return getCallSites(10, count);
  checkInteger(count, 'frameCount', 1, 200);
  if (options?.sourceMap) host.notModelled("util.getCallSites's option sourceMap");
  return host.utilities().callers(count);
}

/** https://nodejs.org/api/environment_variables.html#dotenv @param {string} content */
function parseEnv(content) {
  checkType(content, 'content', 'string');
  const entry = /^[ \t]*(?:export +)?([^\s#=][^=\n]*)=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^#\n]*))/gm;
  const pairs = Array.from(content.replaceAll('\r', '').matchAll(entry), ([, name, double, single, backtick, bare]) =>
    [name.trim(), double?.replaceAll('\\n', '\n') ?? single ?? backtick ?? bare.trim()]);
  return Object.fromEntries(pairs.sort(([a], [b]) => Number(a > b) - Number(a < b)));
}

Object.assign(exports, {
  format: host.format, formatWithOptions, inspect, promisify, callbackify, inherits, deprecate, debuglog,
  /** @param {number} errno */
  getSystemErrorName: (errno) => systemError(errno)?.[0] ?? `Unknown system error ${errno}`,
  /** @param {unknown} a @param {unknown} b @param {boolean} [skipPrototype] */
  isDeepStrictEqual: (a, b, skipPrototype) => require('./_equal').deepEqual(a, b, 'strict', Boolean(skipPrototype)),
  isArray: Array.isArray,
  /** @param {object} target @param {unknown} source */
  _extend: (target, source) => typeof source === 'object' ? Object.assign(target, source) : target,
});
defineLazily(exports, {
  types: () => require('./util/types'),
  TextEncoder: () => host.web('TextEncoder'),
  TextDecoder: () => host.web('TextDecoder'),
});

if (host.old) {
  const types = require('./util/types');
  /** @type {Record<string, (value: unknown) => boolean>} */
  const checks = {
    isDate: types.isDate,
    isRegExp: types.isRegExp,
    isBuffer: (value) => require('./buffer').Buffer.isBuffer(value),
    isError: (value) => value instanceof Error,
    isNull: (value) => value === null,
    isNullOrUndefined: (value) => value === null || value === undefined,
    isObject: (value) => typeof value === 'object' && value !== null,
    isPrimitive: (value) => Object(value) !== value,
  };
  for (const name of ['Boolean', 'Function', 'Number', 'String', 'Symbol', 'Undefined']) {
    const type = name.toLowerCase();
    checks[`is${name}`] = (value) => type === typeof value;
  }
  Object.assign(exports, checks);
} else {
  exports.parseEnv = parseEnv;
  Object.assign(exports, {
    aborted, debug: debuglog, getCallSites, getSystemErrorMap,
    /** @param {number} errno */
    getSystemErrorMessage: (errno) => systemError(errno)?.[1] ?? `Unknown system error ${errno}`,
    /** @param {unknown} text */
    toUSVString: (text) => `${text}`.toWellFormed(),
  });
  defineLazily(exports, {
    parseArgs: () => require('./_parse_args'),
    styleText: () => require('./_styles').styleText,
    stripVTControlCharacters: () => require('./_styles').stripVTControlCharacters,
    MIMEType: () => require('./_mime').MIMEType,
    MIMEParams: () => require('./_mime').MIMEParams,
  });
}
