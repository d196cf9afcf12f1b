// The operations of fs that make, list and remove folders. See _fs_steps.js.
'use strict';

const paths = require('./path');
const { checkInteger, checkObject, checkType } = require('./_errors');
const { encodedName, modeOf, optionsOf, pathOf } = require('./_fs_arguments');
const { Dirent, isFolder, isLink } = require('./_fs_stats');
const { attempt, call, refusal, runNow, systemError } = require('./_fs_steps');

/** @import { Options, PathLike } from './_fs_arguments' */
/** @import { Form, Steps } from './_fs_steps' */

/** @param {Form} form @param {string} path @param {number} mode @returns {Steps} the first folder that it made */
function* mkdirWithParents(form, path, mode) {
  const wanted = [path];
  let first;
  for (let next = wanted.pop(); next !== undefined; next = wanted.pop()) {
    const { code } = yield* attempt('mkdir', next, mode);
    if (!code) {
      first ??= next;
    } else if (code === 'ENOENT' && next.lastIndexOf('/') > 0) {
      wanted.push(next, next.slice(0, next.lastIndexOf('/')));
    } else if (code !== 'EEXIST') {
      throw systemError(code, 'mkdir', path);
    } else {
      const status = yield* attempt('stat', next);
      if (status.code) throw systemError(status.code, 'mkdir', path);
      if (isFolder(status.result)) continue;
      throw systemError(wanted.length && form === 'sync' ? 'ENOTDIR' : code, 'mkdir', path);
    }
  }
  return host.old ? undefined : first;
}

/** @param {Form} form @param {PathLike} file @param {Options | string | number} [given] @returns {Steps} */
function* mkdir(form, file, given) {
  const { recursive = false, mode = 0o777 } = typeof given === 'object' ? given ?? {} : { mode: given };
  const path = pathOf(file);
  checkType(recursive, host.old ? 'recursive' : 'options.recursive', 'boolean');
  const bits = modeOf(mode ?? 0o777, typeof given === 'object' && form !== 'promise' ? 'options.mode' : 'mode');
  return yield* recursive ? mkdirWithParents(form, path, bits) : call('mkdir', path, bits);
}

/** @param {Form} form @param {PathLike} file @param {Options | string} [given] @returns {Steps} */
function* readdir(form, file, given) {
  const { encoding, recursive, withFileTypes } = optionsOf(given);
  const top = pathOf(file);
  if (form !== 'promise') checkType(recursive ?? false, 'options.recursive', 'boolean');
  /** @type {unknown[]} */
  const found = [];

  /** @param {string} path */
  function leadsToFolder(path) {
    const { code, result } = runNow(attempt('stat', path));
    return !code && isFolder(result);
  }

  /** @param {string} folder @param {FolderEntry[]} entries @returns {string[]} the folders among the entries */
  function add(folder, entries) {
    const below = [];
    const parent = folder === top && file instanceof Uint8Array ? file : folder;
    for (const entry of entries) {
      const path = recursive ? paths.join(folder, entry.name) : '';
      const shown = encodedName(recursive && !withFileTypes ? paths.relative(top, path) : entry.name, { encoding });
      found.push(withFileTypes ? new Dirent(shown, entry.mode, parent) : shown);
      if (recursive && (isFolder(entry) || isLink(entry) && !withFileTypes && leadsToFolder(path))) below.push(path);
    }
    return below;
  }

  if (form === 'promise') {
    // Each folder is read as it is found, and the last that was read is the first to be added.
    const read = [{ folder: top, names: yield* call('scandir', top) }];
    for (let next = read.pop(); next; next = read.pop()) {
      for (const folder of add(next.folder, next.names)) read.push({ folder, names: yield* call('scandir', folder) });
    }
  } else {
    const folders = [top];
    for (const folder of folders) folders.push(...add(folder, yield* call('scandir', folder)));
  }
  return found;
}

/** @param {string} path @returns {Steps<void>} */
function* removeTree(path) {
  const status = yield* attempt('lstat', path);
  if (status.code === 'ENOENT') return;
  const removal = !status.code && isFolder(status.result) ? 'rmdir' : 'unlink';
  let { code } = yield* attempt(removal, path);
  if (code === 'ENOTEMPTY') {
    const listing = yield* attempt('scandir', path);
    if (!listing.code) yield listing.result.map(({ name }) => removeTree(`${path}/${name}`));
    code = (yield* attempt(removal, path)).code;
  }
  if (code && code !== 'ENOENT') throw systemError(code, removal, path);
}

/** @param {string} path @param {Options} options @returns {Steps<void>} */
function* removeWithRetries(path, { maxRetries = 0, retryDelay = 100 }) {
  for (let retry = 1; ; retry++) {
    try {
      return yield* removeTree(path);
    } catch (error) {
      // Only another operation that fills the folder meanwhile can cause this, so a synchronous call never waits.
      if (/** @type {{code?: string}} */ (error).code !== 'ENOTEMPTY' || retry > maxRetries) throw error;
      yield require('./timers').promises.setTimeout(retry * retryDelay);
    }
  }
}

/** @param {Options} options */
function checkRemoval(options) {
  checkObject(options, 'options');
  const { recursive, retryDelay, maxRetries } = { recursive: false, retryDelay: 0, maxRetries: 0, ...options };
  checkType(recursive, 'options.recursive', 'boolean');
  checkInteger(retryDelay, 'options.retryDelay', 0, 2 ** 31 - 1);
  checkInteger(maxRetries, 'options.maxRetries', 0, 2 ** 32 - 1);
}

/** @param {string} path */
function folderError(path) {
  const info = { code: 'EISDIR', message: 'is a directory', path, syscall: 'rm', errno: 21 };
  return refusal('ERR_FS_EISDIR', 'Path is a directory', info);
}

/** @param {Form} _form @param {PathLike} file @param {Options} options @returns {Steps<void>} */
function* rm(_form, file, options = {}) {
  const path = pathOf(file);
  checkRemoval(options);
  checkType({ force: false, ...options }.force, 'options.force', 'boolean');
  const { code, result } = yield* attempt('lstat', path);
  if (!code && isFolder(result) && !options.recursive) throw folderError(path);
  if (code && (code !== 'ENOENT' || !options.force)) throw systemError(code, 'lstat', path);
  yield* removeWithRetries(path, options);
}

let warnedOfRmdir = false;

/** @param {Form} form @param {PathLike} file @param {Options} options @returns {Steps<void>} */
function* rmdir(form, file, options = {}) {
  const path = pathOf(file);
  if (!host.old) checkRemoval(options);
  if (!host.old && options.recursive) {
    if (!warnedOfRmdir) {
      const text = 'In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. ' +
        'Use fs.rm(path, { recursive: true }) instead';
      require('./process').emitWarning(text, 'DeprecationWarning', 'DEP0147');
    }
    warnedOfRmdir = true;
    const status = yield* call(form === 'promise' ? 'stat' : 'lstat', path);
    if (isFolder(status)) return yield* removeWithRetries(path, options);
  }
  return yield* call('rmdir', path);
}

/** @param {Form} _form @param {PathLike} prefix @param {Options | string} [given] @returns {Steps} */
function* mkdtemp(_form, prefix, given) {
  const options = optionsOf(given);
  const path = pathOf(prefix, 'prefix');
  const { code, result } = yield* attempt('mkdtemp', path);
  if (code) throw systemError(code, 'mkdtemp', `${path}XXXXXX`);
  return encodedName(result, options);
}

module.exports = { mkdir, mkdtemp, readdir, rm, rmdir };
