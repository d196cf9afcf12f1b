// https://nodejs.org/api/util.html#utilinspectobject-options. The printing itself is in Go.
'use strict';

const { checkObject } = require('./_errors');
const { defineLazily } = require('./_lazy');

const defaults = Object.seal({
  showHidden: false, depth: 2, colors: false, customInspect: true, showProxy: false, maxArrayLength: 100,
  maxStringLength: 10000, breakLength: host.old ? 60 : 80, compact: 3, sorted: false, getters: false,
  numericSeparator: false,
});

/** @param {unknown} value @param {object | boolean} [options] @param {number} [depth] @param {boolean} [colors] */
function inspect(value, options, depth, colors) {
  const given = typeof options === 'object' ? options : { showHidden: options };
  return host.inspectWith(value, { ...depth !== undefined && { depth }, ...colors && { colors }, ...given });
}

inspect.custom = Symbol.for('nodejs.util.inspect.custom');
inspect.styles = Object.assign(Object.create(null), {
  special: 'cyan', number: 'yellow', bigint: 'yellow', boolean: 'yellow', undefined: 'grey', null: 'bold',
  string: 'green', symbol: 'green', date: 'magenta', regexp: 'red', module: 'underline',
});
defineLazily(inspect, { colors: () => require('./_styles').colors });
Object.defineProperty(inspect, 'defaultOptions', {
  get() {
    host.utilities().useInspectDefaults(defaults);
    return defaults;
  },
  set(options) {
    checkObject(options, 'options');
    Object.assign(this.defaultOptions, options);
  },
});

/** @param {string} text @param {string} style */
function paint(text, style) {
  const { colors } = require('./_styles');
  const codes = colors[inspect.styles[style]];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

/** @type {Record<string, string | undefined>} what Node shows of the platform's objects */
const shownMembers = {
  AbortController: 'signal',
  AbortSignal: 'aborted',
  Blob: 'size type',
  Event: 'type defaultPrevented cancelable timeStamp',
  File: 'size type name lastModified',
  URL: 'href origin protocol username password host hostname port pathname search searchParams hash',
};

/** @param {any} object @param {{depth: number}} options @returns {unknown} what to print in its place */
function describePlatform(object, options) {
  const name = object[Symbol.toStringTag];
  if (name === 'URLSearchParams') {
    const pairs = Array.from(object, (pair) => pair.map((/** @type {string} */ s) => inspect(s, options)).join(' => '));
    return pairs.length ? `${name} { ${pairs.join(', ')} }` : `${name} {}`;
  }
  if (name === 'Headers') return `${name} ${inspect(Object.fromEntries(object), options)}`;
  const members = shownMembers[name]?.split(' ');
  if (!members) return object;
  const copy = Object.create({ constructor: object.constructor });
  return Object.assign(copy, Object.fromEntries(members.map((member) => [member, object[member]])));
}

/**
 * Calls an object's own way of inspecting itself.
 * @param {Function | undefined} custom
 * @param {object} object
 * @param {{depth: number, colors: boolean}} options
 */
function callCustom(custom, object, options) {
  if (typeof custom !== 'function') return describePlatform(object, options);
  const stylize = options.colors ? paint : (/** @type {string} */ text) => text;
  return custom.call(object, options.depth, { ...defaults, ...options, stylize }, inspect);
}

module.exports = { callCustom, inspect };
