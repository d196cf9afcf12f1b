// How fs reads its arguments: https://nodejs.org/api/fs.html
'use strict';

const { Buffer } = require('./buffer');
const { checkInteger, checkSignal, coded, invalidType, invalidValue } = require('./_errors');

/** Linux's values. */
const constants = Object.assign(/** @type {{}} */ (Object.create(null)), {
  UV_FS_SYMLINK_DIR: 1, UV_FS_SYMLINK_JUNCTION: 2,
  O_RDONLY: 0, O_WRONLY: 1, O_RDWR: 2,
  UV_DIRENT_UNKNOWN: 0, UV_DIRENT_FILE: 1, UV_DIRENT_DIR: 2, UV_DIRENT_LINK: 3,
  UV_DIRENT_FIFO: 4, UV_DIRENT_SOCKET: 5, UV_DIRENT_CHAR: 6, UV_DIRENT_BLOCK: 7,
  S_IFMT: 0o170000, S_IFREG: 0o100000, S_IFDIR: 0o40000, S_IFCHR: 0o20000,
  S_IFBLK: 0o60000, S_IFIFO: 0o10000, S_IFLNK: 0o120000, S_IFSOCK: 0o140000,
  O_CREAT: 0o100, O_EXCL: 0o200, UV_FS_O_FILEMAP: 0, O_NOCTTY: 0o400, O_TRUNC: 0o1000, O_APPEND: 0o2000,
  O_DIRECTORY: 0o200000, O_NOATIME: 0o1000000, O_NOFOLLOW: 0o400000, O_SYNC: 0o4010000, O_DSYNC: 0o10000,
  O_DIRECT: 0o40000, O_NONBLOCK: 0o4000,
  S_IRWXU: 0o700, S_IRUSR: 0o400, S_IWUSR: 0o200, S_IXUSR: 0o100,
  S_IRWXG: 0o70, S_IRGRP: 0o40, S_IWGRP: 0o20, S_IXGRP: 0o10,
  S_IRWXO: 0o7, S_IROTH: 0o4, S_IWOTH: 0o2, S_IXOTH: 0o1,
  F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1,
  UV_FS_COPYFILE_EXCL: 1, COPYFILE_EXCL: 1, UV_FS_COPYFILE_FICLONE: 2, COPYFILE_FICLONE: 2,
  UV_FS_COPYFILE_FICLONE_FORCE: 4, COPYFILE_FICLONE_FORCE: 4,
});

/** @typedef {string | Uint8Array | URL} PathLike */

/**
 * @typedef {object} Options
 * @property {string | null} [encoding]
 * @property {string | number} [flag]
 * @property {string | number} [mode]
 * @property {AbortSignal} [signal]
 * @property {boolean} [bigint]
 * @property {boolean} [flush]
 * @property {boolean} [force]
 * @property {boolean} [recursive]
 * @property {boolean} [throwIfNoEntry]
 * @property {boolean} [withFileTypes]
 * @property {number} [maxRetries]
 * @property {number} [retryDelay]
 */

/** @param {PathLike} path @returns {string} */
function pathOf(path, name = 'path') {
  let text;
  if (typeof path === 'string') {
    text = path;
  } else if (path instanceof Uint8Array) {
    text = Buffer.from(path).toString();
    if (!Buffer.from(text).equals(path)) host.notModelled('file names that are not UTF-8');
  } else if (path?.href && path.protocol) {
    text = require('./url').fileURLToPath(path);
  } else {
    const types = host.old ? 'one of type string, Buffer, or URL' : 'of type string or an instance of Buffer or URL';
    throw invalidType(name, types, path);
  }
  if (text.includes('\0')) {
    const types = host.old ? 'a string or Uint8Array' : 'a string, Uint8Array, or URL';
    throw invalidValue(name, path instanceof Uint8Array ? path : text, `must be ${types} without null bytes`);
  }
  return text;
}

/** @param {string} name @param {unknown} value @returns {Error} Node 10's error for a bad option */
const invalidOption = (name, value) =>
  coded(TypeError, 'ERR_INVALID_OPT_VALUE', `The value "${value}" is invalid for option "${name}"`);

/** @param {Options | string | null | undefined} given options, or only an encoding @returns {Options} */
function optionsOf(given) {
  if (given === null || given === undefined || typeof given === 'function') return {};
  if (typeof given !== 'string' && typeof given !== 'object') {
    throw invalidType('options', `one of type string or ${host.old ? 'Object' : 'object'}`, given);
  }
  /** @type {Options} */
  const options = typeof given === 'string' ? { encoding: given } : Object.create(given);
  const { encoding } = options;
  if (encoding && encoding !== 'buffer' && !Buffer.isEncoding(encoding)) {
    if (host.old) throw Object.assign(invalidOption('encoding', encoding), { code: 'ERR_INVALID_OPT_VALUE_ENCODING' });
    throw invalidValue('encoding', encoding, 'is invalid encoding');
  }
  if (host.old) return Object.create(options, { signal: {}, flush: {}, recursive: {} });
  checkSignal(options.signal);
  return options;
}

/** @param {string | number} flag @returns {number} https://nodejs.org/api/fs.html#file-system-flags */
function flagsOf(flag) {
  if (typeof flag === 'number') {
    checkInteger(flag, 'flags', -(2 ** 31), 2 ** 31 - 1);
    return flag;
  }
  if (typeof flag !== 'string' || !/^(r|rs|sr|w|wx|xw|a|ax|xa|as|sa)\+?$/.test(flag)) {
    throw host.old ? invalidOption('flags', flag) : invalidValue('flags', flag);
  }
  let flags = flag.includes('r') ? constants.O_RDONLY : constants.O_WRONLY;
  if (flag.includes('+')) flags = constants.O_RDWR;
  if (flag.includes('w')) flags |= constants.O_CREAT | constants.O_TRUNC;
  if (flag.includes('a')) flags |= constants.O_CREAT | constants.O_APPEND;
  if (flag.includes('x')) flags |= constants.O_EXCL;
  return flags;
}

/** @param {string | number} mode @returns {number} */
function modeOf(mode, name = 'mode') {
  if (typeof mode === 'string') {
    if (!/^[0-7]+$/.test(mode)) throw invalidValue(name, mode, 'must be a 32-bit unsigned integer or an octal string');
    return modeOf(parseInt(mode, 8), name);
  }
  checkInteger(mode, name, 0, 2 ** 32 - 1);
  return mode;
}

/** @param {unknown} mode of access or copyFile @returns {number} */
function threeBitsOf(mode) {
  if (host.old) return Number(mode) | 0;
  if (mode === null || mode === undefined) return 0;
  if (typeof mode !== 'number') throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', 'mode must be int32 or null/undefined');
  if (!Number.isFinite(mode)) throw coded(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range');
  const bits = Math.trunc(mode);
  if (bits < 0 || bits > 7) throw coded(RangeError, 'ERR_OUT_OF_RANGE', 'mode is out of range: >= 0 && <= 7');
  return bits;
}

/** @param {unknown} data @param {Options} options @returns {Uint8Array} */
function bytesOf(data, { encoding }) {
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (typeof data !== 'string' && !host.old) {
    throw invalidType('data', 'of type string or an instance of Buffer, TypedArray, or DataView', data);
  }
  return Buffer.from(String(data), encoding || 'utf8');
}

/** @param {number} fd */
function descriptorOf(fd) {
  checkInteger(fd, 'fd', 0, 2 ** 31 - 1);
  return fd;
}

/** @param {unknown} time a date, or seconds @returns {number} microseconds since 1970 */
function timeOf(time) {
  if (time instanceof Date) return time.getTime() * 1000;
  if (typeof time === 'string' && !Number.isNaN(Number(time))) return Number(time) * 1e6;
  if (typeof time === 'number' && Number.isFinite(time)) return time < 0 ? Date.now() * 1000 : Math.round(time * 1e6);
  throw invalidType('time', 'an instance of Date or an Time in seconds', time);
}

/** @param {string} name @param {Options} options @returns {string | Uint8Array} a name in the encoding asked for */
function encodedName(name, { encoding }) {
  if (!encoding || encoding === 'utf8') return name;
  return encoding === 'buffer' ? Buffer.from(name) : Buffer.from(name).toString(encoding);
}

/** Every file has the process's own user and group, which are 0. @param {number} uid @param {number} gid */
function checkSameOwner(uid, gid) {
  checkInteger(uid, 'uid', -1, 2 ** 32 - 1);
  checkInteger(gid, 'gid', -1, 2 ** 32 - 1);
  if (uid > 0 || gid > 0) host.notModelled('giving a file to another owner');
}

module.exports = {
  constants, bytesOf, checkSameOwner, descriptorOf, encodedName, flagsOf, modeOf, optionsOf, pathOf, threeBitsOf,
  timeOf,
};
