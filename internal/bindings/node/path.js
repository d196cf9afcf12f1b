// The POSIX half of https://nodejs.org/api/path.html
'use strict';

/** @param {string} text @returns {string[]} */
const segments = (text) => text.split('/').filter((part) => part && part !== '.');

const path = module.exports = {
  sep: '/', delimiter: ':',
  isAbsolute: (text) => text.startsWith('/'),

  /** @param {string} text @returns {string} */
  normalize(text) {
    const kept = [], root = path.isAbsolute(text) ? '/' : '';
    for (const part of segments(text)) {
      if (part === '..' && kept.length && kept.at(-1) !== '..') kept.pop();
      else if (part !== '..' || !root) kept.push(part);
    }
    const result = root + kept.join('/') || '.';
    return text.endsWith('/') && result !== '/' ? `${result}/` : result;
  },
  join: (...parts) => path.normalize(parts.filter(Boolean).join('/')),
  resolve: (...parts) => path.join('/', ...parts.slice(Math.max(parts.findLastIndex(path.isAbsolute), 0)), '.'),

  /** @param {string} from @param {string} to @returns {string} */
  relative(from, to) {
    const a = segments(path.resolve(from)), b = segments(path.resolve(to));
    while (a.length && a[0] === b[0]) { a.shift(); b.shift(); }
    return [...a.fill('..'), ...b].join('/');
  },
  dirname: (text) => /^(.*[^/])\/+[^/]+\/*$/.exec(text)?.[1] ?? (path.isAbsolute(text) ? '/' : '.'),

  /** @param {string} text @param {string} [suffix] @returns {string} */
  basename(text, suffix) {
    const base = /([^/]*)\/*$/.exec(text)[1];
    return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
  },
  extname: (text) => /[^/](\.[^.]*)$/.exec(path.basename(text).replace(/^\.\.$/, ''))?.[1] ?? '',
  parse: (text) => ({
    root: path.isAbsolute(text) ? '/' : '', dir: /\/[^/]/.test(text) ? path.dirname(text) : '',
    base: path.basename(text), ext: path.extname(text), name: path.basename(text, path.extname(text)),
  }),
  format: ({ root = '', dir = root, name = '', ext = '', base = name + ext }) => dir === root ? dir + base : `${dir}/${base}`,
};
path.posix = path;
