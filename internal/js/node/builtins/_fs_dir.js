// https://nodejs.org/api/fs.html#class-fsdir
'use strict';

const paths = require('./path');
const { checkInteger, checkType, coded } = require('./_errors');
const { constants, encodedName, optionsOf, pathOf } = require('./_fs_arguments');
const { Dirent, isFolder } = require('./_fs_stats');
const { attempt, call, runNow, start, systemError } = require('./_fs_steps');

/** @import { Options, PathLike } from './_fs_arguments' */
/** @import { Steps } from './_fs_steps' */
/** @typedef {(error: unknown, result?: any) => void} Callback */
/** @typedef {Options & {bufferSize?: number}} DirOptions */

class Dir {
  #fd;
  #path;
  #options;
  #closed = false;
  /** What has been found, from the first trip on. @type {{folder: string, entry: FolderEntry}[] | undefined} */
  #found;
  #taken = 0;
  #buffered = 0;
  /** The calls that wait for a trip in flight, if there is one. @type {(() => void)[] | undefined} */
  #waiting;

  /** @param {number} fd @param {string} path @param {DirOptions} options */
  constructor(fd, path, options) {
    this.#fd = fd;
    this.#path = path;
    this.#options = options;
  }

  get path() {
    return this.#path;
  }

  /** @param {string} folder @returns {Steps<void>} */
  *#list(folder) {
    const { result = [] } = yield* attempt('scandir', folder);
    this.#found ??= [];
    for (const entry of result) this.#found.push({ folder, entry });
  }

  /** One trip fetches a buffer full of entries. @returns {Steps<Dirent | null>} */
  *#read() {
    if (this.#buffered === 0) {
      yield* this.#found ? call('fstat', this.#fd) : this.#list(this.#path);
      this.#buffered = this.#options.bufferSize ?? 32;
    }
    const next = this.#found?.[this.#taken];
    if (!next) return null;
    this.#taken++;
    const { folder, entry } = next;
    if (this.#options.recursive && isFolder(entry)) runNow(this.#list(paths.join(folder, entry.name)));
    this.#buffered = this.#found?.[this.#taken] ? this.#buffered - 1 : 0;
    return new Dirent(encodedName(entry.name, this.#options), entry.mode, folder);
  }

  /** @returns {Steps<void>} */
  *#close() {
    this.#closed = true;
    yield* call('close', this.#fd);
  }

  #checkOpen() {
    if (this.#closed) throw coded(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }

  /** @param {Steps<any>} steps */
  #now(steps) {
    this.#checkOpen();
    if (this.#waiting) {
      const message = 'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
      throw coded(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
    }
    return runNow(steps);
  }

  /** @param {Steps<any>} steps @param {Callback} callback */
  #inTurn(steps, callback) {
    if (this.#waiting) {
      this.#waiting.push(() => this.#inTurn(steps, callback));
      return;
    }
    /** @type {(() => void)[]} */
    const waiting = [];
    let atOnce = true;
    this.#waiting = waiting;
    start('fs.Dir', steps, (failed, outcome) => {
      const answer = () => failed ? callback(outcome) : callback(null, outcome);
      this.#waiting = undefined;
      if (waiting.length) host.nextTick(() => waiting.forEach((resume) => resume()));
      if (atOnce) host.nextTick(answer);
      else answer();
    });
    atOnce = false;
  }

  /** @param {Steps<any>} steps @param {Callback | undefined} callback @returns {any} */
  #later(steps, callback) {
    if (callback === undefined) {
      return new Promise((resolve, reject) => {
        this.#later(steps, (error, result) => error ? reject(error) : resolve(result));
      });
    }
    checkType(callback, 'callback', 'function');
    this.#checkOpen();
    return this.#inTurn(steps, callback);
  }

  /** @param {Callback} [callback] */
  read(callback) {
    return this.#later(this.#read(), callback);
  }

  readSync() {
    return this.#now(this.#read());
  }

  /** @param {Callback} [callback] */
  close(callback) {
    return this.#later(this.#close(), callback);
  }

  closeSync() {
    this.#now(this.#close());
  }

  async *entries() {
    try {
      for (let entry = await this.read(); entry; entry = await this.read()) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }
}

/** @param {PathLike} file @param {DirOptions | string} [given] @returns {Steps<Dir>} */
function* opendir(file, given) {
  const path = pathOf(file);
  /** @type {DirOptions} */
  const options = optionsOf(given);
  checkInteger(options.bufferSize ?? 1, 'options.bufferSize', 1, 2 ** 32 - 1);
  const { code, result } = yield* attempt('open', path, constants.O_DIRECTORY, 0);
  if (code) throw systemError(code, 'opendir', path);
  return new Dir(result, path, options);
}

module.exports = { Dir, opendir };
