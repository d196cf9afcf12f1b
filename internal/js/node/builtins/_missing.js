// Stands in for what Node has and loopsim lacks. Packages load far more than they use, so only a use fails.
'use strict';

/**
 * What was recorded of a value: a constant as it is, or else its kind and its members.
 * @typedef {string | number | boolean | ['function' | 'object', Members?]} Outline
 * @typedef {{[name: string]: Outline}} Members
 */

/** @type {WeakSet<object>} */
const completed = new WeakSet();

/** @param {Outline} outline @param {string} path @returns {unknown} */
function standIn(outline, path) {
  if (!Array.isArray(outline)) return outline;
  const refuse = () => host.notModelled(path.replace('.prototype.', '#'));
  if (outline[0] === 'object' && !outline[1]) {
    // Nothing is known of its contents.
    return new Proxy({}, { get: (_, key) => typeof key === 'string' ? refuse() : undefined, ownKeys: refuse });
  }
  const value = outline[0] === 'object' ? {} : function () {
    refuse();
  };
  if (outline[0] === 'function') Object.defineProperty(value, 'name', { value: path.split('.').at(-1) });
  return complete(value, outline, path);
}

/**
 * Gives a value a stand-in for each member that it lacks.
 * @param {any} value @param {Outline} outline @param {string} path
 */
function complete(value, outline, path) {
  if (!Array.isArray(outline) || !outline[1] || Object(value) !== value || completed.has(value)) return value;
  completed.add(value);
  const enumerable = !path.endsWith('.prototype');
  for (const name in outline[1]) {
    const member = outline[1][name];
    const isPlain = !Array.isArray(member) || !member[1];
    if (isPlain && name in value) continue;
    const inner = `${path}.${name}`;
    const own = Object.getOwnPropertyDescriptor(value, name);
    const { get } = own ?? {};
    if (get && own?.configurable) {
      // It is made when it is first read.
      Reflect.defineProperty(value, name, {
        get() {
          return complete(get.call(this), member, inner);
        },
      });
    } else if (own) {
      complete(own.value, member, inner);
    } else if (!(name in value)) {
      const flags = { enumerable, writable: true, configurable: true };
      Reflect.defineProperty(value, name, { value: standIn(member, inner), ...flags });
    }
  }
  return value;
}

module.exports = { standIn, complete };
