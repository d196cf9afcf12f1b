// The everyday part of https://nodejs.org/api/fs.html, in its three forms. What is written stays in memory.
'use strict';

const { AbortError, checkType, coded } = require('./_errors');
const { constants } = require('./_fs_arguments');
const { operations } = require('./_fs_operations');
const { Dirent, Stats } = require('./_fs_stats');

/** @typedef {Iterator<any, unknown, unknown>} Steps see _fs_operations.js */
/** @typedef {(failed: boolean, outcome: unknown) => void} Done */

/** @param {Steps} steps @returns {unknown} */
function runNow(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    value?.forEach(runNow);
  }
}

/**
 * Runs an operation on the thread pool. What it throws before its first trip goes to the caller.
 * @param {string} label
 * @param {Steps} steps
 * @param {Done} done
 */
function start(label, steps, done) {
  /** @type {Done} */
  function resume(failed, outcome) {
    let next;
    try {
      next = failed && steps.throw ? steps.throw(outcome) : steps.next(outcome);
    } catch (error) {
      done(true, error);
      return;
    }
    waitFor(next);
  }

  /** @param {IteratorResult<undefined | Promise<unknown> | Steps[]>} next */
  function waitFor(next) {
    if (next.done) done(false, next.value);
    else if (!next.value) host.submit(label, () => resume(false, undefined));
    else if (Array.isArray(next.value)) startAll(label, next.value, resume);
    else next.value.then((result) => resume(false, result), (error) => resume(true, error));
  }

  waitFor(steps.next());
}

/** @param {string} label @param {Steps[]} all @param {Done} done is called at the first failure, or after the last */
function startAll(label, all, done) {
  let left = all.length;
  if (!left) done(false, undefined);
  for (const steps of all) {
    start(label, steps, (failed, outcome) => {
      if (left <= 0) return;
      left = failed ? 0 : left - 1;
      if (!left) done(failed, outcome);
    });
  }
}

/** How many arguments come before the options, where that is not one. @type {Record<string, number>} */
const required = { writeFile: 2, appendFile: 2, copyFile: 2, rename: 2 };

/** @param {string} name @param {any[]} args */
function withCallback(name, args) {
  const first = required[name] ?? 1;
  const hasOptions = name !== 'unlink' && name !== 'rename' && typeof args[first] !== 'function';
  const at = first + Number(hasOptions);
  const callback = /File$/.test(name) && name !== 'copyFile' ? args[at] || args[first] : args[at];
  if (host.old && typeof callback !== 'function') {
    throw coded(TypeError, 'ERR_INVALID_CALLBACK', 'Callback must be a function');
  }
  checkType(callback, 'cb', 'function');
  try {
    start(`fs.${name}`, operations[name]('callback', ...args.slice(0, at)), (failed, outcome) => {
      if (failed) callback(outcome);
      else if (outcome === undefined && name !== 'stat') callback(null);
      else callback(null, outcome);
    });
  } catch (error) {
    if (!(error instanceof AbortError)) throw error;
    callback(error); // at once, as Node does for a signal that was aborted before the call
  }
}

/** @param {string} name @param {unknown[]} args @returns {Promise<unknown>} */
async function withPromise(name, args) {
  const { promise, resolve, reject } = Promise.withResolvers();
  start(`fs.${name}`, operations[name]('promise', ...args), (failed, outcome) => (failed ? reject : resolve)(outcome));
  return await promise;
}

/** @param {string} name @param {(...args: unknown[]) => unknown} f */
const named = (name, f) => Object.defineProperty(f, 'name', { value: name });

/** @type {Record<string, any>} */
const promises = { constants };

/** @type {Record<string, any>} */
const fs = {
  promises, constants, Dirent, Stats,

  /** @param {unknown} path */
  existsSync(path) {
    try {
      fs.accessSync(path);
      return true;
    } catch {
      return false;
    }
  },
};

for (const [name, operation] of Object.entries(operations)) {
  fs[name] = named(name, (...args) => withCallback(name, args));
  fs[`${name}Sync`] = named(`${name}Sync`, (...args) => runNow(operation('sync', ...args)));
  promises[name] = named(name, (...args) => withPromise(name, args));
}
// Node's appendFile passes on the promise of its writeFile, which takes more jobs.
promises.appendFile = named('appendFile', async (...args) => withPromise('appendFile', args));

// The rest of the module is there, so that using it is reported as a gap.
const byPath = 'chmod chown cp glob lchown link lutimes mkdtemp open opendir readlink realpath statfs symlink ' +
  'truncate utimes';
const byDescriptor = 'close fchmod fchown fdatasync fstat fsync ftruncate futimes read readv write writev';
const others = 'createReadStream createWriteStream exists openAsBlob unwatchFile watch watchFile';
const withSync = `${byPath} ${byDescriptor}`.split(' ').flatMap((name) => [name, `${name}Sync`]);
for (const name of [...withSync, ...others.split(' ')]) fs[name] = () => host.notModelled(`fs.${name}`);
for (const name of `${byPath} watch`.split(' ')) promises[name] = async () => host.notModelled(`fs.promises.${name}`);

module.exports = fs;
