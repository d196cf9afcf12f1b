// What POSIX's paths and Windows's share: https://nodejs.org/api/path.html
'use strict';

const { checkObject, checkType } = require('./_errors');

/**
 * @typedef {object} Syntax
 * @property {string} sep
 * @property {string} delimiter
 * @property {string} separators the characters that are read as one
 * @property {(path: string) => Root} rootOf
 * @property {(name: string) => string} fold gives the same text for names that are the same
 */

/** @typedef {{length: number, device: string, absolute: boolean}} Root The device is a drive or a share. */

/** @param {string} base */
function extensionOf(base) {
  const dot = base.lastIndexOf('.');
  return dot <= 0 || base === '..' ? '' : base.slice(dot);
}

/** @param {Syntax} syntax @returns the functions of the module */
function pathsOf({ sep, delimiter, separators, rootOf, fold }) {
  /** @param {string | undefined} character */
  const isSeparator = (character) => character === separators[0] || character === separators.at(-1);

  /** @param {string} text what follows a root @param {boolean} absolute @returns {string[]} */
  function segments(text, absolute) {
    const kept = [];
    for (const part of (sep === '/' ? text : text.replaceAll('/', sep)).split(sep)) {
      if (part === '' || part === '.') continue;
      if (part === '..' && kept.length && kept.at(-1) !== '..') kept.pop();
      else if (part !== '..' || !absolute) kept.push(part);
    }
    return kept;
  }

  /** @param {string} path */
  function normalize(path) {
    checkType(path, 'path', 'string');
    const { length, device, absolute } = rootOf(path);
    const tail = segments(path.slice(length), absolute).join(sep) || (absolute ? '' : '.');
    return device + (absolute ? sep : '') + tail + (tail && isSeparator(path.at(-1)) ? sep : '');
  }

  /** @param {string[]} parts */
  function join(...parts) {
    for (const part of parts) checkType(part, 'path', 'string');
    // No separator is doubled, since two at the start would name a share.
    const append = (/** @type {string} */ path, /** @type {string} */ part) =>
      path.length === 1 && isSeparator(path) ? path + part.slice(Number(isSeparator(part[0]))) : path + sep + part;
    const given = parts.filter(Boolean);
    return given.length ? normalize(given.reduce(append)) : '.';
  }

  /** @param {string[]} parts @returns {string} */
  function resolve(...parts) {
    let device = '';
    let tail = '';
    let absolute = false;
    for (let i = parts.length - 1; i >= -1 && !(absolute && (device || sep === '/')); i--) {
      const part = i < 0 ? require('./process').cwd() : parts[i];
      if (typeof part !== 'string') checkType(part, `paths[${i}]`, 'string');
      const root = rootOf(part);
      if (device && root.device && fold(device) !== fold(root.device)) continue;
      device ||= root.device;
      if (!absolute) tail = part.slice(root.length) + sep + tail;
      absolute ||= root.absolute;
    }
    return device + (absolute ? sep : '') + segments(tail, absolute).join(sep) || '.';
  }

  /** @param {string} from @param {string} to */
  function relative(from, to) {
    checkType(from, 'from', 'string');
    checkType(to, 'to', 'string');
    const ends = [resolve(from), resolve(to)];
    if (fold(rootOf(ends[0]).device) !== fold(rootOf(ends[1]).device)) return ends[1];
    const [a, b] = ends.map((end) => segments(end, true));
    let shared = 0;
    while (shared < a.length && shared < b.length && fold(a[shared]) === fold(b[shared])) shared++;
    return [...a.slice(shared).fill('..'), ...b.slice(shared)].join(sep);
  }

  /** @param {string} path @returns {{root: string, dir: string, base: string}} */
  function split(path) {
    checkType(path, 'path', 'string');
    const { length } = rootOf(path);
    let end = path.length;
    while (end > length && isSeparator(path[end - 1])) end--;
    let start = end;
    while (start > length && !isSeparator(path[start - 1])) start--;
    const dir = path.slice(0, Math.max(start - 1, length));
    return { root: path.slice(0, length), dir, base: path.slice(start, end) };
  }

  return {
    resolve, normalize, join, relative, sep, delimiter,

    /** @param {string} path */
    isAbsolute(path) {
      checkType(path, 'path', 'string');
      return rootOf(path).absolute;
    },

    /** @param {string} path */
    dirname(path) {
      const { dir } = split(path);
      // POSIX lets a system give two slashes at the start a meaning of their own.
      return dir === '/' && sep === '/' && /^\/\/[^/]/.test(path) ? '//' : dir || '.';
    },

    /** @param {string} path @param {string} [suffix] */
    basename(path, suffix) {
      if (suffix !== undefined) checkType(suffix, 'suffix', 'string');
      const { base } = split(path);
      if (suffix === path) return '';
      return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
    },

    /** @param {string} path */
    extname: (path) => extensionOf(split(path).base),

    /** @param {string} path */
    parse(path) {
      const parts = split(path);
      // Node's parse takes the last dot of /.. for an extension, though its extname does not.
      const ext = sep === '/' && /^\/\.\.\/*$/.test(path) ? '.' : extensionOf(parts.base);
      return { ...parts, ext, name: parts.base.slice(0, parts.base.length - ext.length) };
    },

    /** @param {Partial<Record<'root' | 'dir' | 'name' | 'ext' | 'base', string>>} parts */
    format(parts) {
      checkObject(parts, 'pathObject');
      const dot = parts.ext && parts.ext[0] !== '.' && !host.old ? '.' : '';
      const base = parts.base || (parts.name || '') + dot + (parts.ext || '');
      const dir = parts.dir || parts.root;
      return !dir || dir === parts.root ? (dir || '') + base : dir + sep + base;
    },

    /** @param {string} path */
    toNamespacedPath(path) {
      if (sep === '/' || typeof path !== 'string' || !path) return path;
      const whole = resolve(path);
      if (/^\\\\[^?.]/.test(whole)) return `\\\\?\\UNC${whole.slice(1)}`;
      return /^[a-z]:\\/i.test(whole) ? `\\\\?\\${whole}` : whole;
    },
  };
}

module.exports = { pathsOf };
