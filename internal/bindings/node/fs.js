// The everyday part of https://nodejs.org/api/fs.html. What is written stays in memory.
'use strict';

const { Buffer } = require('buffer');

/** @type {Record<string, [number, string]>} */
const errors = {
  ENOENT: [-2, 'no such file or directory'], EEXIST: [-17, 'file already exists'], ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'], ENOTEMPTY: [-39, 'directory not empty'],
};

/** @param {string} code @param {string} syscall @param {string} path @returns {never} */
function fail(code, syscall, path) {
  throw Object.assign(new Error(`${code}: ${errors[code][1]}, ${syscall} '${path}'`), { errno: errors[code][0], code, syscall, path });
}

/** @param {string | URL} path @returns {string} */
const pathOf = (path) => typeof path === 'string' ? path : decodeURIComponent(path.pathname);

/** @param {string} syscall @param {string} path @returns {Uint8Array | string[]} */
function get(syscall, path) {
  const found = host.read(path);
  return typeof found === 'string' ? fail(found, syscall, path) : found;
}

/** @param {string} syscall @param {string} path @param {Uint8Array | [] | null} content */
function put(syscall, path, content) {
  const code = host.put(path, content);
  if (code) fail(code, syscall, path);
}

/** @param {string | URL} path @returns {boolean} */
const exists = (path) => typeof host.read(pathOf(path)) !== 'string';
/** @param {string | {encoding?: string}} [options] */
const encodingOf = (options) => typeof options === 'string' ? options : options?.encoding;

/** @param {string} path */
function stat(path) {
  const content = get('stat', path), isFolder = Array.isArray(content);
  return { size: isFolder ? 4096 : content.length, isFile: () => !isFolder, isDirectory: () => isFolder, isSymbolicLink: () => false };
}

/** @param {string} path @param {string | Uint8Array} data @param {object} [options] @param {Uint8Array} [before] */
function writeFile(path, data, options, before = new Uint8Array()) {
  if (Array.isArray(host.read(path))) fail('EISDIR', 'open', path);
  put('open', path, Buffer.concat([before, Buffer.from(data, encodingOf(options))]));
}

/** @param {string} path @param {{recursive?: boolean}} [options] */
function mkdir(path, options) {
  if (exists(path)) return options?.recursive ? undefined : fail('EEXIST', 'mkdir', path);
  if (options?.recursive) mkdir(require('path').dirname(path), options);
  return put('mkdir', path, []);
}

/** @param {string} path @param {{recursive?: boolean, force?: boolean}} [options] */
function rm(path, options) {
  if (options?.force && !exists(path)) return;
  const content = get('unlink', path);
  for (const name of Array.isArray(content) ? content : []) {
    if (options?.recursive) rm(`${path}/${name}`, options); else fail('ENOTEMPTY', 'rmdir', path);
  }
  put('unlink', path, null);
}

/**
 * Each operation, with its trips to the thread pool. It takes effect, or fails, on the first.
 * @type {Record<string, [run: Function, trips?: number]>}
 */
const operations = {
  readFile: [(path, options) => {
    const content = get('open', path);
    if (Array.isArray(content)) fail('EISDIR', 'read', path);
    return encodingOf(options) ? Buffer.from(content).toString(encodingOf(options)) : Buffer.from(content);
  }, 4], // open, stat, read, close
  writeFile: [writeFile, 3], // open, write, close
  appendFile: [(path, data, options) => writeFile(path, data, options, exists(path) ? get('open', path) : undefined), 3],
  stat: [stat], lstat: [stat], mkdir: [mkdir], rm: [rm], rmdir: [rm], unlink: [(path) => rm(path)],
  access: [(path) => void get('access', path)],
  readdir: [(path) => Array.isArray(get('scandir', path)) ? get('scandir', path) : fail('ENOTDIR', 'scandir', path)],
  copyFile: [(from, to) => put('copyfile', pathOf(to), get('copyfile', from))],
  rename: [(from, to) => { put('rename', pathOf(to), get('rename', from)); rm(from); }],
};

/** @param {string} name @param {unknown[]} args @param {number} trips @param {(error: Error | null, result?: unknown) => void} done */
function start(name, [path, ...rest], trips, done) {
  const label = `fs.${name}`;
  /** @param {number} left @param {unknown} result */
  const finish = (left, result) => left ? host.submit(label, () => finish(left - 1, result)) : done(null, ...result === undefined ? [] : [result]);
  path = pathOf(path);
  host.submit(label, () => {
    let result;
    try {
      result = operations[name][0](path, ...rest);
    } catch (error) {
      return done(error);
    }
    return finish(trips - 1, result);
  });
}

const fs = module.exports = { promises: {}, existsSync: exists, constants: { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 } };
for (const [name, [run, trips = 1]] of Object.entries(operations)) {
  fs[`${name}Sync`] = (path, ...rest) => run(pathOf(path), ...rest);
  fs[name] = (...args) => {
    if (typeof args.at(-1) !== 'function') throw Object.assign(new TypeError('The "cb" argument must be of type function'), { code: 'ERR_INVALID_ARG_TYPE' });
    start(name, args.slice(0, -1), trips, args.at(-1));
  };
  // Node 10 reads until it gets nothing, which takes one more trip.
  fs.promises[name] = async (...args) => await new Promise((resolve, reject) => {
    start(name, args, trips + Number(host.old && name === 'readFile'), (error, result) => error ? reject(error) : resolve(result));
  });
}

for (const name of ['open', 'openSync', 'createReadStream', 'createWriteStream', 'watch', 'watchFile']) {
  fs[name] = () => { throw Object.assign(new Error(`loopsim does not model fs.${name}`), { code: 'ERR_NOT_MODELLED' }); };
}
fs.promises.open = async () => fs.open();
