// https://nodejs.org/api/util.html#utiltypes
'use strict';

const { kind } = host.utilities();

/** @param {unknown} value @returns {string} */
const tag = (value) => Object.prototype.toString.call(value).slice(8, -1);

/** @param {unknown} value @param {Function} method one that throws unless its receiver has a certain slot */
function accepts(value, method) {
  try {
    method.call(value);
    return true;
  } catch {
    return false;
  }
}

/** @type {Record<string, (value: any) => boolean>} */
const types = {
  isAnyArrayBuffer: (value) => types.isArrayBuffer(value) || types.isSharedArrayBuffer(value),
  isArgumentsObject: (value) => kind(value) === 'Object' && tag(value) === 'Arguments',
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: (value) => kind(value) === 'Function' && tag(value).startsWith('Async'),
  isBoxedPrimitive: (value) => kind(value) === 'Boxed' || types.isSymbolObject(value),
  isCryptoKey: (value) => kind(value) === 'Platform' && tag(value) === 'CryptoKey',
  isEventTarget: (value) => value instanceof host.web('EventTarget'),
  isExternal: () => false,
  isGeneratorFunction: (value) => kind(value) === 'Function' && tag(value).endsWith('GeneratorFunction'),
  isGeneratorObject: (value) => kind(value) === 'Other' && tag(value).endsWith('Generator'),
  isKeyObject: (value) => tag(value) === 'KeyObject',
  isNativeError: (value) => kind(value) === 'Error',
  isSymbolObject: (value) => kind(value) === 'Other' && accepts(value, Symbol.prototype.valueOf),
};

for (const name of ['ArrayBuffer', 'DataView', 'Date', 'Map', 'Promise', 'Proxy', 'RegExp', 'Set', 'TypedArray']) {
  types[`is${name}`] = (value) => kind(value) === name;
}
for (const { name, prototype } of [BigInt, Boolean, Number, String]) {
  types[`is${name}Object`] = (value) => kind(value) === 'Boxed' && accepts(value, prototype.valueOf);
}
for (const element of 'BigInt64 BigUint64 Float16 Float32 Float64 Int8 Int16 Int32 Uint8 Uint8Clamped Uint16 Uint32'
  .split(' ')) {
  const name = `${element}Array`;
  types[`is${name}`] = (value) => Reflect.get(Uint8Array.prototype, Symbol.toStringTag, value) === name;
}
const tags = {
  MapIterator: 'Map Iterator', SetIterator: 'Set Iterator', ModuleNamespaceObject: 'Module',
  SharedArrayBuffer: 'SharedArrayBuffer', WeakMap: 'WeakMap', WeakSet: 'WeakSet',
};
for (const [name, expected] of Object.entries(tags)) {
  types[`is${name}`] = (value) => kind(value) === 'Other' && tag(value) === expected;
}

module.exports = types;
