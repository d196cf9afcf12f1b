// https://nodejs.org/api/fs.html, in its three forms. What is written stays in memory.
'use strict';

const { AbortError, checkType, coded } = require('./_errors');
const { constants } = require('./_fs_arguments');
const { nativeRealpath, operations } = require('./_fs_operations');
const { Dirent, Stats } = require('./_fs_stats');
const { promiseOf, runNow, start } = require('./_fs_steps');

/** @import { Operation } from './_fs_operations' */

/** The calls that give a count and a buffer, with the names that util.promisify has for those. */
const transfers = new Map([
  ['read', ['bytesRead', 'buffer']], ['readv', ['bytesRead', 'buffers']],
  ['write', ['bytesWritten', 'buffer']], ['writev', ['bytesWritten', 'buffers']],
]);

const promisified = Symbol.for('nodejs.util.promisify.custom');

/** @param {unknown} error */
function rethrow(error) {
  if (error) throw error;
}

/** @param {string} name @param {Operation} operation @param {any[]} args which end at the first function */
function withCallback(name, operation, args) {
  const at = args.findLastIndex((arg) => typeof arg === 'function');
  const callback = at < 0 && name === 'close' && !host.old ? rethrow : args[at];
  if (host.old && !callback) throw coded(TypeError, 'ERR_INVALID_CALLBACK', 'Callback must be a function');
  if (!callback) checkType(name.endsWith('File') ? args[name === 'readFile' ? 1 : 2] : undefined, 'cb', 'function');
  let atOnce = true;
  try {
    start(`fs.${name}`, operation('callback', ...at < 0 ? args : args.slice(0, at)), (failed, outcome) => {
      if (failed) callback(outcome);
      else if (transfers.has(name) && atOnce) host.nextTick(callback, null, ...outcome);
      else if (transfers.has(name)) callback(null, ...outcome);
      else if (outcome === undefined && name !== 'stat') callback(null);
      else callback(null, outcome);
    });
  } catch (error) {
    if (!(error instanceof AbortError)) throw error;
    callback(error); // at once, as Node does for a signal that was aborted before the call
  }
  atOnce = false;
}

/** @param {string} name @param {unknown[]} args @returns {Promise<any>} */
async function withPromise(name, args) {
  return await promiseOf(`fs.${name}`, operations[name]('promise', ...args));
}

/** @param {string} name @param {(...args: any[]) => unknown} f */
const named = (name, f) => Object.defineProperty(f, 'name', { value: name });

/** @type {Record<string, any>} */
const promises = { constants };

/** @type {Record<string, any>} */
const fs = {
  promises, constants, Dirent, Stats,

  /** @param {unknown} path @param {(exists: boolean) => void} callback */
  exists(path, callback) {
    checkType(callback, 'cb', 'function');
    try {
      fs.access(path, (/** @type {unknown} */ error) => callback(!error));
    } catch {
      callback(false);
    }
  },

  /** @param {unknown} path */
  existsSync(path) {
    try {
      runNow(operations.access('sync', path));
      return true;
    } catch {
      return false;
    }
  },

  /** @param {unknown} path @param {unknown} [options] */
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  /** @param {unknown} path @param {unknown} [options] */
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
};

for (const [name, operation] of Object.entries(operations)) {
  fs[name] = named(name, (...args) => withCallback(name, operation, args));
  fs[`${name}Sync`] = named(`${name}Sync`, (...args) => {
    const result = runNow(operation('sync', ...args));
    return transfers.has(name) ? result[0] : result;
  });
  if (!Object.hasOwn(require('./_fs_descriptors'), name)) {
    promises[name] = named(name, (...args) => withPromise(name, args));
  }
}

for (const [name, [count, data]] of transfers) {
  if (!fs[name]) continue;
  fs[name][promisified] = async (/** @type {unknown[]} */ ...args) => {
    const result = await promiseOf(`fs.${name}`, operations[name]('callback', ...args));
    return { [count]: result[0], [data]: result[1] };
  };
}
fs.exists[promisified] = (/** @type {unknown} */ path) => new Promise((resolve) => fs.exists(path, resolve));
fs.realpath.native = named('native', (...args) => withCallback('realpath', nativeRealpath, args));
fs.realpathSync.native = named('native', (...args) => runNow(nativeRealpath('sync', ...args)));

// Node's appendFile passes on the promise of its writeFile, which takes more jobs.
promises.appendFile = named('appendFile', async (...args) => withPromise('appendFile', args));
promises.open = named('open', async (...args) => {
  const { FileHandle } = require('./_fs_handle');
  return new FileHandle(await promiseOf('fs.open', operations.open('promise', ...args)));
});

/** Most scripts never need these classes. @param {string} name @param {() => unknown} load */
function defineLazily(name, load) {
  /** @type {unknown} */
  let value;
  Object.defineProperty(fs, name, {
    get: () => value ??= load(),
    set(replacement) {
      value = replacement;
    },
    enumerable: true,
    configurable: true,
  });
}

for (const name of /** @type {const} */ (['ReadStream', 'WriteStream'])) {
  defineLazily(name, () => require('./_fs_streams')[name]);
  defineLazily(`File${name}`, () => require('./_fs_streams')[name]);
}
if (!host.old) defineLazily('Dir', () => require('./_fs_dir').Dir);

module.exports = fs;
