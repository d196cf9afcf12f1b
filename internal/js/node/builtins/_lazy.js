// Properties that are made when a script first reads them, so that a module loads only what is used.
'use strict';

/** @param {object} object @param {Record<string, () => unknown>} makers */
function defineLazily(object, makers) {
  for (const [name, make] of Object.entries(makers)) {
    /** @param {unknown} value */
    function set(value) {
      Reflect.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
      return value;
    }
    // The mark lets the console see that nobody has asked for process.stdout.
    const get = Object.assign(() => set(make()), { unused: true });
    Object.defineProperty(object, name, { get, set, enumerable: true, configurable: true });
  }
}

module.exports = { defineLazily };
