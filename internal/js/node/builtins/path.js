// The POSIX half of https://nodejs.org/api/path.html
'use strict';

/** @param {string} text @returns {string[]} */
const segments = (text) => text.split('/').filter((part) => part && part !== '.');

/** @param {string} text */
const isAbsolute = (text) => text.startsWith('/');

/** @param {string} text @returns {string} */
function normalize(text) {
  const kept = [];
  const root = isAbsolute(text) ? '/' : '';
  for (const part of segments(text)) {
    if (part === '..' && kept.length && kept.at(-1) !== '..') kept.pop();
    else if (part !== '..' || !root) kept.push(part);
  }
  const result = root + kept.join('/') || '.';
  return text.endsWith('/') && result !== '/' ? `${result}/` : result;
}

/** @param {string[]} parts */
const join = (...parts) => normalize(parts.filter(Boolean).join('/'));

/** @param {string[]} parts */
const resolve = (...parts) => join('/', ...parts.slice(Math.max(parts.findLastIndex(isAbsolute), 0)), '.');

/** @param {string} from @param {string} to @returns {string} */
function relative(from, to) {
  const a = segments(resolve(from));
  const b = segments(resolve(to));
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return [...a.slice(shared).fill('..'), ...b.slice(shared)].join('/');
}

/** @param {string} text */
const dirname = (text) => /^(.*[^/])\/+[^/]+\/*$/.exec(text)?.[1] ?? (isAbsolute(text) ? '/' : '.');

/** @param {string} text @param {string} [suffix] @returns {string} */
function basename(text, suffix) {
  const base = /([^/]*)\/*$/.exec(text)?.[1] ?? '';
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

/** @param {string} text */
const extname = (text) => /[^/](\.[^.]*)$/.exec(basename(text).replace(/^\.\.$/, ''))?.[1] ?? '';

/** @param {string} text */
const parse = (text) => ({
  root: isAbsolute(text) ? '/' : '',
  dir: /\/[^/]/.test(text) ? dirname(text) : '',
  base: basename(text),
  ext: extname(text),
  name: basename(text, extname(text)),
});

/** @param {Partial<Record<'root' | 'dir' | 'name' | 'ext' | 'base', string>>} parts */
function format({ root = '', dir = root, name = '', ext = '', base = name + ext }) {
  return dir === root ? dir + base : `${dir}/${base}`;
}

const path = {
  sep: '/', delimiter: ':', isAbsolute, normalize, join, resolve, relative, dirname, basename, extname, parse, format,
};

module.exports = Object.assign(path, { posix: path });
