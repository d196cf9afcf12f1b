// An uncaught exception on its way from a worker to its parent. Unlike a plain clone, it keeps its own properties.
'use strict';

/** @typedef {{value: unknown, properties?: Record<string, PropertyDescriptor>}} PackedError */

/** @param {unknown} value */
function isCloneable(value) {
  try {
    globalThis.structuredClone(value);
    return true;
  } catch {
    return false;
  }
}

/** @param {any} error @returns {PackedError} */
function packError(error) {
  if (!(error instanceof Error)) return { value: isCloneable(error) ? error : host.inspect(error, 2) };
  /** @type {Record<string, PropertyDescriptor>} */
  const properties = {};
  for (const name of ['name', ...Object.getOwnPropertyNames(error)]) {
    const value = Reflect.get(error, name);
    const enumerable = Object.prototype.propertyIsEnumerable.call(error, name);
    if (isCloneable(value)) properties[name] = { value, enumerable, writable: true, configurable: true };
  }
  const kinds = [TypeError, RangeError, SyntaxError, ReferenceError, URIError, EvalError];
  const Kind = kinds.find((kind) => error instanceof kind);
  return { value: new (Kind ?? Error)(error.message), properties };
}

/** @param {PackedError} packed */
const unpackError = ({ value, properties }) => properties ? Object.defineProperties(value, properties) : value;

module.exports = { packError, unpackError };
