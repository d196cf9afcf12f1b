// https://nodejs.org/api/module.html
'use strict';

const path = require('./path');
const { fileURLToPath } = require('./url');

const { Module, builtinModules, makeRequire } = host.loader();

/**
 * @param {string} filename a file, or a folder if it ends in a slash
 * @returns {Function} the require that a module there would have
 */
function requireAt(filename) {
  const module = new Module(filename.endsWith('/') ? `${filename}noop.js` : filename);
  module.filename = module.id;
  module.paths = Module._nodeModulePaths(path.dirname(module.id));
  return makeRequire(module);
}

/**
 * @param {string | URL} filename
 * @returns {Function}
 */
function createRequire(filename) {
  if (typeof filename === 'string' && path.isAbsolute(filename)) return requireAt(filename);
  if (String(filename).startsWith('file:')) return requireAt(fileURLToPath(filename));
  const expected = 'must be a file URL object, file URL string, or absolute path string';
  const received = typeof filename === 'string' ? `'${filename}'` : host.inspect(filename, 0);
  const error = new TypeError(`The argument 'filename' ${expected}. Received ${received}`);
  throw Object.assign(error, { code: 'ERR_INVALID_ARG_VALUE' });
}

/**
 * @param {string} name
 * @returns {boolean}
 */
function isBuiltin(name) {
  return builtinModules.includes(name) || builtinModules.includes(String(name).replace(/^node:(?!node:)/, ''));
}

module.exports = Object.assign(
  Module,
  { Module, builtinModules, globalPaths: [] },
  host.old ? { createRequireFromPath: requireAt } : { createRequire, isBuiltin },
);
