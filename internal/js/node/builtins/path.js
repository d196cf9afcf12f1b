// https://nodejs.org/api/path.html
'use strict';

const { pathsOf } = require('./_paths');

const rooted = { length: 1, device: '', absolute: true };
const unrooted = { length: 0, device: '', absolute: false };

const posix = pathsOf({
  sep: '/', delimiter: ':', separators: '/',
  rootOf: (path) => path[0] === '/' ? rooted : unrooted,
  fold: (name) => name,
});

const win32 = pathsOf({
  sep: '\\', delimiter: ';', separators: '\\/',
  rootOf(path) {
    const share = /^[\\/]{2}([^\\/]+)[\\/]+([^\\/]+)[\\/]?/.exec(path);
    if (share) return { length: share[0].length, device: `\\\\${share[1]}\\${share[2]}`, absolute: true };
    const [root, drive = '', separator] = /^([a-z]:)?([\\/])?/i.exec(path) ?? [''];
    return { length: root.length, device: drive, absolute: Boolean(separator) };
  },
  fold: (name) => name.toLowerCase(),
});

Object.assign(win32, { win32, posix, _makeLong: win32.toNamespacedPath });
module.exports = Object.assign(posix, { win32, posix, _makeLong: posix.toNamespacedPath });
