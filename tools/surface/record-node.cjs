// Records what the built-in modules of a Node export, with a line for each module: its name, a tab and an outline.
//
//   node record-node.cjs > internal/js/node/surface/node24.tsv
//
// It must run on Node 10 too. internal/js/node/builtins/_missing.js describes the outline.
'use strict';

const { builtinModules } = require('module');

// What these hold depends on the machine or on the moment.
const UNSTABLE = /^(process\.|module\.(_|globalPaths)|repl\._?builtin|os\.(EOL|devNull)|tls\.rootCertificates|cluster\.(_|settings|workers)|domain\.)/;

/** @param {any} value @param {string} path @param {number} depth @returns {unknown} */
function outline(value, path, depth) {
  const kind = typeof value === 'function' ? 'function' : 'object';
  if (Object(value) !== value) {
    const plain = typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
    return plain && !UNSTABLE.test(path) ? value : undefined;
  }
  if (depth === 0 || Array.isArray(value) || kind === 'object' && UNSTABLE.test(path) && depth < 2) return [kind];
  /** @type {Record<string, unknown>} */
  const members = {};
  for (const name of Object.getOwnPropertyNames(value)) {
    const builtIn = kind === 'function' && ['length', 'name', 'caller', 'arguments', 'super_'].includes(name);
    if (builtIn || name === 'constructor' || name.startsWith('_')) continue;
    const member = name === 'prototype' ? methods(value.prototype) : outline(read(value, name), `${path}.${name}`, depth - 1);
    if (member !== undefined) members[name] = member;
  }
  return Object.keys(members).length > 0 ? [kind, members] : [kind];
}

/** @param {any} owner @param {string} name @returns {unknown} */
function read(owner, name) {
  try {
    return owner[name];
  } catch (error) {
    return error && undefined;
  }
}

/** @param {object} prototype @returns {unknown} */
function methods(prototype) {
  const all = Object.getOwnPropertyDescriptors(prototype || {});
  const names = Object.keys(all).filter((name) => typeof all[name].value === 'function' && !/^(_|constructor$)/.test(name));
  return names.length > 0 ? ['object', Object.assign({}, ...names.map((name) => ({ [name]: ['function'] })))] : undefined;
}

process.removeAllListeners('warning');
for (const name of builtinModules.filter((each) => !/^(internal|v8|node-inspect)\//.test(each))) {
  const bare = name.replace(/^node:/, '');
  console.log(`${bare}\t${JSON.stringify(outline(require(name), bare, 2))}`);
}
