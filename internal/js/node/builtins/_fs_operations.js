// The operations of fs that name a file by its path, and the table of all. See _fs_steps.js.
'use strict';

const paths = require('./path');
const { checkInteger, invalidValue } = require('./_errors');
const {
  checkSameOwner, constants, encodedName, flagsOf, modeOf, optionsOf, pathOf, threeBitsOf, timeOf,
} = require('./_fs_arguments');
const { isLink, statsOf } = require('./_fs_stats');
const { attempt, call, runNow, systemError } = require('./_fs_steps');
const contents = require('./_fs_contents');
const descriptors = require('./_fs_descriptors');
const folders = require('./_fs_folders');

/** @import { Options, PathLike } from './_fs_arguments' */
/** @import { Form, Steps } from './_fs_steps' */

/** @param {'stat' | 'lstat'} name */
function statter(name) {
  /** @param {Form} form @param {PathLike} file @param {Options} [options] @returns {Steps} */
  return function* (form, file, options) {
    const path = pathOf(file);
    const { code, result } = yield* attempt(name, path);
    if (!code) return statsOf(result, options?.bigint === true);
    const mayMiss = options?.throwIfNoEntry === false && !host.old && (form === 'sync' || name === 'stat');
    if (mayMiss && (code === 'ENOENT' || code === 'ENOTDIR' && name === 'stat')) return undefined;
    throw systemError(code, name, path);
  };
}

/** @param {Form} _form @param {PathLike} from @param {PathLike} to @param {number} [mode] @returns {Steps<void>} */
function* copyFile(_form, from, to, mode) {
  const source = pathOf(from, 'src');
  const destination = pathOf(to, 'dest');
  const bits = threeBitsOf(mode);
  if (bits & constants.COPYFILE_FICLONE_FORCE) host.notModelled('COPYFILE_FICLONE_FORCE, which depends on the disk');
  yield* call('copyfile', source, destination, Boolean(bits & constants.COPYFILE_EXCL));
}

/** @param {Form} _form @param {PathLike} file @param {number} length @returns {Steps<void>} */
function* truncate(_form, file, length = 0) {
  checkInteger(length, 'len', Number.MIN_SAFE_INTEGER);
  const fd = yield* call('open', pathOf(file), constants.O_RDWR, 0);
  try {
    yield* call('ftruncate', fd, Math.max(length, 0));
  } finally {
    yield* call('close', fd);
  }
}

/** @param {Form} _form @param {PathLike} target @param {PathLike} file @param {unknown} [type] @returns {Steps} */
function symlink(_form, target, file, type) {
  if (typeof type === 'string' && !['dir', 'file', 'junction'].includes(type)) {
    throw invalidValue('type', type, "must be one of: 'dir', 'file', 'junction', null, undefined");
  }
  return call('symlink', pathOf(target, 'target'), pathOf(file));
}

/** @param {'readlink' | 'realpath'} name */
function resolver(name) {
  /** @param {Form} _form @param {PathLike} file @param {Options | string} [given] @returns {Steps} */
  return function* (_form, file, given) {
    const options = optionsOf(given);
    return encodedName(yield* call(name, pathOf(file)), options);
  };
}

/** @type {Operation} */
const nativeRealpath = resolver('realpath');

/**
 * But for its promise, Node's realpath looks at each part of the path in a trip of its own.
 * @param {Form} form @param {PathLike} file @param {Options | string} [given] @returns {Steps}
 */
function* realpath(form, file, given) {
  // The temporary folder is made on demand, and packages resolve its name before they use it.
  if (file === '/tmp') runNow(attempt('mkdir', file, 0o777));
  if (form === 'promise') return yield* nativeRealpath(form, file, given);
  const options = optionsOf(given);
  let rest = paths.resolve(pathOf(file)).split('/').filter(Boolean);
  let known = '/';
  if (!rest.length) yield* call('lstat', known);
  while (rest.length) {
    const path = paths.join(known, rest[0]);
    rest = rest.slice(1);
    if (isLink(yield* call('lstat', path))) {
      yield* call('stat', path); // which ends a circle of links
      rest = paths.resolve(known, yield* call('readlink', path), ...rest).split('/').filter(Boolean);
      known = '/';
    } else {
      known = path;
    }
  }
  return encodedName(known, options);
}

/** @param {'utime' | 'lutime'} name @returns {Operation} */
const timeSetter = (name) => (_form, path, accessed, modified) =>
  call(name, pathOf(path), timeOf(accessed), timeOf(modified));

/** @param {'chown' | 'lchown'} name @returns {Operation} */
const ownerSetter = (name) => (_form, path, uid, gid) => {
  checkSameOwner(uid, gid);
  return call(name, pathOf(path));
};

/** @typedef {(form: Form, ...args: any[]) => Steps<any>} Operation */

/** @type {Record<string, Operation>} */
const operations = {
  ...contents, ...descriptors, ...folders,
  copyFile, realpath, symlink, truncate,
  stat: statter('stat'),
  lstat: statter('lstat'),
  readlink: resolver('readlink'),
  chown: ownerSetter('chown'),
  lchown: ownerSetter('lchown'),
  utimes: timeSetter('utime'),
  lutimes: timeSetter('lutime'),
  access: (_form, path, mode) => call('access', pathOf(path), threeBitsOf(mode)),
  chmod: (_form, path, mode) => call('chmod', pathOf(path), modeOf(mode)),
  link: (_form, from, to) => call('link', pathOf(from, 'existingPath'), pathOf(to, 'newPath')),
  open: (_form, path, flag, mode) => call('open', pathOf(path), flagsOf(flag ?? 'r'), modeOf(mode ?? 0o666)),
  rename: (_form, from, to) => call('rename', pathOf(from, 'oldPath'), pathOf(to, 'newPath')),
  unlink: (_form, path) => call('unlink', pathOf(path)),
  cp: (form, from, to, options) => require('./_fs_copy').cp(form, from, to, options),
  opendir: (_form, path, options) => require('./_fs_dir').opendir(path, options),
};
if (host.old) {
  for (const name of ['cp', 'lutimes', 'opendir', 'readv', 'rm', 'writev']) delete operations[name];
}

module.exports = { nativeRealpath, operations };
