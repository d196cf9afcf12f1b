// https://nodejs.org/api/fs.html#fscpsrc-dest-options-callback
'use strict';

const paths = require('./path');
const { checkObject, checkType, coded } = require('./_errors');
const { pathOf } = require('./_fs_arguments');
const { mkdir } = require('./_fs_folders');
const { isFolder, isLink } = require('./_fs_stats');
const { attempt, call, refusal } = require('./_fs_steps');

/** @import { PathLike } from './_fs_arguments' */
/** @import { Form, Steps } from './_fs_steps' */
/** @typedef {typeof defaults & {filter?: (from: string, to: string) => unknown}} CopyOptions */

const defaults = {
  dereference: false, errorOnExist: false, force: true, preserveTimestamps: false, recursive: false,
  verbatimSymlinks: false,
};

/** Each refusal by its code: a heading, and the system's code and number. */
const refusals = /** @type {const} */ ({
  ERR_FS_CP_EINVAL: ['Invalid src or dest', 'EINVAL', 22],
  ERR_FS_CP_EEXIST: ['Target already exists', 'EEXIST', 17],
  ERR_FS_CP_DIR_TO_NON_DIR: ['Cannot overwrite non-directory with directory', 'EISDIR', 21],
  ERR_FS_CP_NON_DIR_TO_DIR: ['Cannot overwrite directory with non-directory', 'ENOTDIR', 20],
  ERR_FS_EISDIR: ['Path is a directory', 'EISDIR', 21],
});

/** @param {Form} form @param {keyof refusals} name @param {string} path @param {string} message */
function refuse(form, name, path, message) {
  if (form === 'sync') return coded(Error, name, message);
  const [heading, code, errno] = refusals[name];
  return refusal(name, heading, { code, message, path, syscall: 'cp', errno });
}

/** @param {Form} form @param {string} from @param {string} to @param {FileStatus} source @param {FileStatus} [old] */
function checkPair(form, from, to, source, old) {
  if (old?.ino === source.ino) throw refuse(form, 'ERR_FS_CP_EINVAL', to, 'src and dest cannot be the same');
  if (old && isFolder(source) && !isFolder(old)) {
    throw refuse(form, 'ERR_FS_CP_DIR_TO_NON_DIR', to, `cannot overwrite non-directory ${to} with directory ${from}`);
  }
  if (old && !isFolder(source) && isFolder(old)) {
    throw refuse(form, 'ERR_FS_CP_NON_DIR_TO_DIR', to, `cannot overwrite directory ${to} with non-directory ${from}`);
  }
  if (isFolder(source) && paths.resolve(to).startsWith(paths.join(paths.resolve(from), '/'))) {
    throw refuse(form, 'ERR_FS_CP_EINVAL', to, `cannot copy ${from} to a subdirectory of self ${to}`);
  }
}

/** @param {Form} form @param {string} from @param {string} to @param {CopyOptions} options @returns {Steps<void>} */
function* copy(form, from, to, options) {
  if (options.filter) {
    const wanted = options.filter(from, to);
    if (!(form === 'sync' ? wanted : yield Promise.resolve(wanted))) return;
  }
  const stat = options.dereference ? 'stat' : 'lstat';
  const source = yield* call(stat, from);
  const old = (yield* attempt(stat, to)).result;
  checkPair(form, from, to, source, old);
  if (isFolder(source) && !options.recursive) {
    throw refuse(form, 'ERR_FS_EISDIR', from, `${from} is a directory (not copied)`);
  }
  if (!old) yield* mkdir(form, paths.dirname(to), { recursive: true });

  if (isFolder(source)) {
    if (!old) yield* call('mkdir', to, 0o777);
    for (const { name } of yield* call('scandir', from)) {
      yield* copy(form, paths.join(from, name), paths.join(to, name), options);
    }
    if (!old) yield* call('chmod', to, source.mode);
  } else if (isLink(source)) {
    const target = yield* call('readlink', from);
    if (old && isLink(old)) yield* call('unlink', to);
    yield* call('symlink', options.verbatimSymlinks ? target : paths.resolve(paths.dirname(from), target), to);
  } else if (!old || options.force) {
    if (old) yield* call('unlink', to);
    yield* call('copyfile', from, to, false);
    if (options.preserveTimestamps) yield* call('utime', to, source.accessed, source.modified);
    yield* call('chmod', to, source.mode);
  } else if (options.errorOnExist) {
    throw refuse(form, 'ERR_FS_CP_EEXIST', to, `${to} already exists`);
  }
}

/** @param {Form} form @param {PathLike} from @param {PathLike} to @param {object} given @returns {Steps<void>} */
function cp(form, from, to, given = {}) {
  checkObject(given, 'options');
  /** @type {CopyOptions & Record<string, unknown>} */
  const options = { ...defaults, ...given };
  for (const name of Object.keys(defaults)) checkType(options[name], `options.${name}`, 'boolean');
  if (options.filter !== undefined) checkType(options.filter, 'options.filter', 'function');
  if (options.mode) host.notModelled('the mode of fs.cp');
  if (options.dereference && options.verbatimSymlinks) {
    const message = 'Option "dereference" cannot be used in combination with option "verbatimSymlinks"';
    throw coded(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  return copy(form, pathOf(from, 'src'), pathOf(to, 'dest'), options);
}

module.exports = { cp };
