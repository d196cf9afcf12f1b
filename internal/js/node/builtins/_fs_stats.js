// What fs tells of a file: https://nodejs.org/api/fs.html#class-fsstats
'use strict';

const { constants } = require('./_fs_arguments');

const blockSize = 4096;
const sectorSize = 512;

const types = {
  isFile: constants.S_IFREG, isDirectory: constants.S_IFDIR, isSymbolicLink: constants.S_IFLNK,
  isBlockDevice: constants.S_IFBLK, isCharacterDevice: constants.S_IFCHR,
  isFIFO: constants.S_IFIFO, isSocket: constants.S_IFSOCK,
};

/** @param {object} target @param {string} name @param {unknown} value */
function define(target, name, value, enumerable = true) {
  Object.defineProperty(target, name, { value, enumerable, writable: true, configurable: true });
}

/** @template T @param {T & object} prototype @param {(self: T) => number} modeOf */
function defineTypeTests(prototype, modeOf) {
  for (const [name, type] of Object.entries(types)) {
    define(prototype, name, /** @this {T} */ function () {
      return (modeOf(this) & constants.S_IFMT) === type;
    }, false);
  }
}

/** @param {object} stats @param {FileStatus} status @param {boolean} bigint */
function fill(stats, { ino, mode, nlink, size, born, accessed, modified, changed }, bigint) {
  const blocks = Math.ceil(size / blockSize) * blockSize / sectorSize;
  const fields = { dev: 1, mode, nlink, uid: 0, gid: 0, rdev: 0, blksize: blockSize, ino, size, blocks };
  for (const [name, value] of Object.entries(fields)) define(stats, name, bigint ? BigInt(value) : value);

  // As on a file system that is mounted with noatime, reading leaves the time of access alone.
  const times = Object.entries({ atime: accessed, mtime: modified, ctime: changed, birthtime: born });
  for (const [name, time] of times) define(stats, `${name}Ms`, bigint ? BigInt(time) / 1000n : time / 1000);
  for (const [name, time] of times) {
    if (bigint && !host.old) define(stats, `${name}Ns`, BigInt(time) * 1000n);
    define(stats, name, new Date(bigint ? Math.floor(time / 1000) : Math.round(time / 1000)), host.old);
  }
}

class Stats {}
class BigIntStats {}
for (const { prototype } of [Stats, BigIntStats]) {
  defineTypeTests(/** @type {{mode: number | bigint}} */ (prototype), (stats) => Number(stats.mode));
}

/** @param {FileStatus} status @param {boolean} bigint @returns {Stats | BigIntStats} */
function statsOf(status, bigint) {
  const stats = bigint && !host.old ? new BigIntStats() : new Stats();
  fill(stats, status, bigint);
  return stats;
}

const entryType = Symbol('type');

/** The type of a file by the number that libuv gives it in a folder's entry. */
const entryTypes = [0, constants.S_IFREG, constants.S_IFDIR, constants.S_IFLNK];

/** https://nodejs.org/api/fs.html#class-fsdirent */
class Dirent {
  /** @param {string | Uint8Array} name @param {number} mode @param {string | Uint8Array} parentPath */
  constructor(name, mode, parentPath) {
    this.name = name;
    if (!host.old) this.parentPath = parentPath;
    this[entryType] = entryTypes.indexOf(mode & constants.S_IFMT);
  }
}
defineTypeTests(Dirent.prototype, (entry) => entryTypes[entry[entryType]]);

/** @param {{mode: number}} status */
const isFolder = (status) => (status.mode & constants.S_IFMT) === constants.S_IFDIR;

/** @param {{mode: number}} status */
const isLink = (status) => (status.mode & constants.S_IFMT) === constants.S_IFLNK;

module.exports = { Dirent, Stats, isFolder, isLink, statsOf };
