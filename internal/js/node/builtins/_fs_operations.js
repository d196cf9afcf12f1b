// The operations of fs, as the system calls that Node makes for them. Each is written once, as a generator that
// checks its arguments and then yields before each trip to the thread pool. Others can come between two trips.
'use strict';

const { Buffer } = require('./buffer');
const paths = require('./path');
const { checkInteger, checkObject, checkType, throwIfAborted } = require('./_errors');
const { constants, bytesOf, flagsOf, modeOf, optionsOf, pathOf, threeBitsOf } = require('./_fs_arguments');
const { Dirent, isFolder, statsOf } = require('./_fs_stats');

/** @import { Options, PathLike } from './_fs_arguments' */
/** @typedef {'sync' | 'callback' | 'promise'} Form the form of the call, where Node's forms differ */

/**
 * An operation yields nothing for a trip, a promise to wait for it, or operations to run them side by side.
 * @template [T=unknown]
 * @typedef {Generator<undefined | Promise<unknown> | Iterator<unknown>[], T, any>} Steps
 */

const system = host.systemCalls();

/** The most that one trip reads or writes. */
const chunkSize = 512 * 1024;

/** @type {Record<string, [errno: number, text: string]>} */
const failures = {
  ENOENT: [-2, 'no such file or directory'],
  EBADF: [-9, 'bad file descriptor'],
  EACCES: [-13, 'permission denied'],
  EBUSY: [-16, 'resource busy or locked'],
  EEXIST: [-17, 'file already exists'],
  ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'],
  EINVAL: [-22, 'invalid argument'],
  ENAMETOOLONG: [-36, 'name too long'],
  ENOTEMPTY: [-39, 'directory not empty'],
  ELOOP: [-40, 'too many symbolic links encountered'],
};

/** @param {string} code @param {string} syscall @param {unknown} [path] @param {unknown} [dest] */
function systemError(code, syscall, path, dest) {
  const [errno, text] = failures[code];
  const error = Object.assign(new Error(`${code}: ${text}, ${syscall}`), { errno, code, syscall });
  if (typeof path === 'string') Object.assign(error, { path, message: `${error.message} '${path}'` });
  if (typeof dest === 'string') Object.assign(error, { dest, message: `${error.message} -> '${dest}'` });
  return error;
}

/**
 * Makes a trip for a system call, and returns its result or the code of its error.
 * @template {keyof SystemCalls} Name
 * @param {Name} name
 * @param {Parameters<SystemCalls[Name]>} args
 * @returns {Steps<ReturnType<SystemCalls[Name]>>}
 */
function* attempt(name, ...args) {
  yield;
  return Reflect.apply(system[name], system, args);
}

/**
 * Like {@link attempt}, but throws the error.
 * @template {keyof SystemCalls} Name
 * @param {Name} name
 * @param {Parameters<SystemCalls[Name]>} args
 * @returns {Steps<Exclude<ReturnType<SystemCalls[Name]>, string>>}
 */
function* call(name, ...args) {
  const result = yield* attempt(name, ...args);
  if (typeof result === 'string') throw systemError(result, name, args[0], args[1]);
  return /** @type {any} */ (result);
}

/** @param {Form} form @param {PathLike | number} file @param {Options | string} [given] @returns {Steps} */
function* readFile(form, file, given) {
  const { encoding, flag = 'r', signal } = optionsOf(given);
  const checkAborted = () => form === 'sync' || throwIfAborted(signal);
  if (typeof file === 'number' && form !== 'promise') host.notModelled('reading from a file descriptor');
  checkAborted();
  const fd = yield* call('open', pathOf(/** @type {PathLike} */ (file)), flagsOf(flag ?? 'r'), 0o666);
  const chunks = [];
  try {
    if (form === 'promise') checkAborted();
    const { size } = yield* call('fstat', fd);
    // Node 10's promises read until they get nothing, as all forms do when the file has no size.
    let left = size === 0 || host.old && form === 'promise' ? Infinity : size;
    while (left > 0) {
      checkAborted();
      const chunk = yield* call('read', fd, Math.min(left, host.old ? oldReadSizes[form] : chunkSize));
      chunks.push(chunk);
      left = chunk.length ? left - chunk.length : 0;
    }
  } finally {
    yield* call('close', fd);
  }
  const content = Buffer.concat(chunks);
  return encoding ? content.toString(encoding) : content;
}

const oldReadSizes = { sync: chunkSize, callback: 8 * 1024, promise: 16 * 1024 };

/** @param {Form} form @param {number} fd @param {Uint8Array} bytes @param {Options} options @returns {Steps<void>} */
function* writeAll(form, fd, bytes, { signal }) {
  if (form === 'callback') throwIfAborted(signal);
  if (form === 'callback' || form === 'sync' && bytes.length) yield* call('write', fd, bytes);
  for (let at = 0; form === 'promise' && at < bytes.length; at += chunkSize) {
    throwIfAborted(signal);
    yield* call('write', fd, bytes.subarray(at, at + chunkSize));
  }
}

/** @param {number} fd @param {AsyncIterable<unknown>} source @param {Options} options @returns {Steps<void>} */
function* writeEach(fd, source, options) {
  const chunks = (async function* () {
    yield* source;
  })();
  try {
    for (let next = yield chunks.next(); !next.done; next = yield chunks.next()) {
      throwIfAborted(options.signal);
      const chunk = ArrayBuffer.isView(next.value) ? next.value : Buffer.from(next.value, options.encoding);
      yield* writeAll('promise', fd, bytesOf(chunk, options), options);
    }
    throwIfAborted(options.signal);
  } finally {
    yield chunks.return();
  }
}

/** @param {any} data @returns {data is AsyncIterable<unknown>} */
function isSource(data) {
  if (typeof data !== 'object' || !data || ArrayBuffer.isView(data)) return false;
  return Symbol.iterator in data || Symbol.asyncIterator in data;
}

/** @param {string} defaultFlag */
function writer(defaultFlag) {
  /**
   * @param {Form} form
   * @param {PathLike | number} file
   * @param {unknown} data
   * @param {Options | string} [given]
   * @returns {Steps<void>}
   */
  return function* (form, file, data, given) {
    const options = optionsOf(given);
    checkType(options.flush ?? false, 'options.flush', 'boolean');
    const content = form === 'promise' && !host.old && isSource(data) ? data : bytesOf(data, options);
    if (form !== 'sync') throwIfAborted(options.signal);
    if (typeof file === 'number' && form !== 'promise') {
      if (file !== 1 && file !== 2) host.notModelled('writing to a file descriptor');
      yield;
      host.write(file === 1 ? 0 : 1, /** @type {Uint8Array} */ (content));
      return;
    }
    const path = pathOf(/** @type {PathLike} */ (file));
    const fd = yield* call('open', path, flagsOf(options.flag || defaultFlag), modeOf(options.mode ?? 0o666));
    try {
      if (form !== 'sync') throwIfAborted(options.signal);
      yield* content instanceof Uint8Array ? writeAll(form, fd, content, options) : writeEach(fd, content, options);
      if (options.flush) yield;
    } finally {
      yield* call('close', fd);
    }
  };
}

/** @param {'stat' | 'lstat'} name */
function statter(name) {
  /** @param {Form} form @param {PathLike} file @param {Options} [options] @returns {Steps} */
  return function* (form, file, options) {
    const path = pathOf(file);
    const status = yield* attempt(name, path);
    if (typeof status !== 'string') return statsOf(status, options?.bigint === true);
    const mayMiss = options?.throwIfNoEntry === false && !host.old && (form === 'sync' || name === 'stat');
    if (mayMiss && (status === 'ENOENT' || status === 'ENOTDIR' && name === 'stat')) return undefined;
    throw systemError(status, name, path);
  };
}

/** @param {Form} form @param {string} path @param {number} mode @returns {Steps} the first folder that it made */
function* mkdirWithParents(form, path, mode) {
  const wanted = [path];
  let first;
  for (let next = wanted.pop(); next !== undefined; next = wanted.pop()) {
    const code = yield* attempt('mkdir', next, mode);
    if (!code) {
      first ??= next;
    } else if (code === 'ENOENT' && next.lastIndexOf('/') > 0) {
      wanted.push(next, next.slice(0, next.lastIndexOf('/')));
    } else if (code !== 'EEXIST') {
      throw systemError(code, 'mkdir', path);
    } else {
      const status = yield* attempt('stat', next);
      if (typeof status === 'string') throw systemError(status, 'mkdir', path);
      if (!isFolder(status)) throw systemError(wanted.length && form === 'sync' ? 'ENOTDIR' : code, 'mkdir', path);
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

  /** @param {string} folder @param {string[]} names @returns {string[]} the folders among the names */
  function add(folder, names) {
    const below = [];
    for (const name of names) {
      const path = paths.join(folder, name);
      const bytes = Buffer.from(recursive && !withFileTypes ? paths.relative(top, path) : name);
      const shown = encoding === 'buffer' ? bytes : bytes.toString(encoding || 'utf8');
      const status = system[withFileTypes ? 'lstat' : 'stat'](`${folder}/${name}`);
      const mode = typeof status === 'string' ? 0 : status.mode;
      const parent = folder === top && file instanceof Uint8Array ? file : folder;
      found.push(withFileTypes ? new Dirent(shown, mode, parent) : shown);
      if (recursive && typeof status !== 'string' && isFolder(status)) below.push(path);
    }
    return below;
  }

  /** @param {string} folder @returns {Steps<void>} */
  function* sideBySide(folder) {
    yield add(folder, yield* call('scandir', folder)).map(sideBySide);
  }

  if (form === 'promise') {
    // Each folder is read as it is found, and the last that was read is the first to be added.
    const read = [{ folder: top, names: yield* call('scandir', top) }];
    for (let next = read.pop(); next; next = read.pop()) {
      for (const folder of add(next.folder, next.names)) read.push({ folder, names: yield* call('scandir', folder) });
    }
  } else if (form === 'callback' && !recursive) {
    yield* sideBySide(top);
  } else {
    const folders = [top];
    for (const folder of folders) folders.push(...add(folder, yield* call('scandir', folder)));
  }
  return found;
}

/** @param {string} path @returns {Steps<void>} */
function* removeTree(path) {
  const status = yield* attempt('lstat', path);
  if (status === 'ENOENT') return;
  const removal = typeof status !== 'string' && isFolder(status) ? 'rmdir' : 'unlink';
  let code = yield* attempt(removal, path);
  if (code === 'ENOTEMPTY') {
    const names = yield* attempt('scandir', path);
    if (typeof names !== 'string') yield names.map((name) => removeTree(`${path}/${name}`));
    code = yield* attempt(removal, path);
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
  const error = new Error(`Path is a directory: rm returned EISDIR (is a directory) ${path}`);
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
  return Object.assign(error, { code: 'ERR_FS_EISDIR', info, errno: info.errno, syscall: info.syscall, path });
}

/** @param {Form} _form @param {PathLike} file @param {Options} options @returns {Steps<void>} */
function* rm(_form, file, options = {}) {
  const path = pathOf(file);
  checkRemoval(options);
  checkType({ force: false, ...options }.force, 'options.force', 'boolean');
  const status = yield* attempt('lstat', path);
  if (typeof status !== 'string') {
    if (isFolder(status) && !options.recursive) throw folderError(path);
  } else if (status !== 'ENOENT' || !options.force) {
    throw systemError(status, 'lstat', path);
  }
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

/** @param {Form} _form @param {PathLike} from @param {PathLike} to @param {number} [mode] @returns {Steps<void>} */
function* copyFile(_form, from, to, mode) {
  const source = pathOf(from, 'src');
  const destination = pathOf(to, 'dest');
  const bits = threeBitsOf(mode);
  if (bits & constants.COPYFILE_FICLONE_FORCE) host.notModelled('COPYFILE_FICLONE_FORCE, which depends on the disk');
  yield* call('copyfile', source, destination, Boolean(bits & constants.COPYFILE_EXCL));
}

/** @type {Record<string, (form: Form, ...args: any[]) => Steps>} */
const operations = {
  readFile, readdir, mkdir, rmdir, copyFile,
  writeFile: writer('w'),
  appendFile: writer('a'),
  stat: statter('stat'),
  lstat: statter('lstat'),
  access: (_form, path, mode) => call('access', pathOf(path), threeBitsOf(mode)),
  unlink: (_form, path) => call('unlink', pathOf(path)),
  rename: (_form, from, to) => call('rename', pathOf(from, 'oldPath'), pathOf(to, 'newPath')),
};
if (!host.old) operations.rm = rm;

module.exports = { operations };
