// https://nodejs.org/api/fs.html#class-filehandle
'use strict';

const EventEmitter = require('./events');
const { operations } = require('./_fs_operations');
const { promiseOf } = require('./_fs_steps');

/** The method by which a stream keeps a handle open. It returns the function that lets go. */
const hold = Symbol('hold');

class FileHandle extends EventEmitter {
  #fd;
  #users = 0;
  /** @type {Promise<void> | undefined} */
  #closing;
  /** Closes the descriptor, if that waits for its last user. @type {(() => void) | undefined} */
  #whenUnused;

  /** @param {number} fd */
  constructor(fd) {
    super();
    this.#fd = fd;
  }

  get fd() {
    return this.#fd;
  }

  [hold]() {
    this.#users++;
    return () => {
      this.#users--;
      if (this.#users === 0) this.#whenUnused?.();
    };
  }

  /** @param {string} name @param {unknown[]} args @returns {Promise<any>} */
  async #run(name, args) {
    if (this.#fd === -1) throw Object.assign(new Error('file closed'), { code: 'EBADF', syscall: name });
    const release = this[hold]();
    try {
      const file = name.endsWith('File') ? this : this.#fd;
      return await promiseOf(`filehandle.${name}`, operations[name]('promise', file, ...args));
    } finally {
      release();
    }
  }

  /** @param {string} name @param {string} count @param {string} data @param {unknown[]} args */
  async #transfer(name, count, data, args) {
    const result = await this.#run(name, args);
    return Object.assign(host.old ? {} : Object.create(null), { [count]: result[0], [data]: result[1] });
  }

  /** @param {unknown[]} args */
  read(...args) {
    return this.#transfer('read', 'bytesRead', 'buffer', args);
  }

  /** @param {unknown[]} args */
  readv(...args) {
    return this.#transfer('readv', 'bytesRead', 'buffers', args);
  }

  /** @param {unknown[]} args */
  write(...args) {
    return this.#transfer('write', 'bytesWritten', 'buffer', args);
  }

  /** @param {unknown[]} args */
  writev(...args) {
    return this.#transfer('writev', 'bytesWritten', 'buffers', args);
  }

  static {
    const methods = {
      appendFile: 'writeFile', chmod: 'fchmod', chown: 'fchown', datasync: 'fdatasync', readFile: 'readFile',
      stat: 'fstat', sync: 'fsync', truncate: 'ftruncate', utimes: 'futimes', writeFile: 'writeFile',
    };
    for (const [method, name] of Object.entries(methods)) {
      /** @this {FileHandle} @param {unknown[]} args */
      const value = function (...args) {
        return this.#run(name, args);
      };
      Object.defineProperty(this.prototype, method, { value, writable: true, configurable: true });
    }
  }

  /** It waits for the calls in flight. Like Node's, it works without its receiver. @returns {Promise<void>} */
  close = () => {
    if (this.#fd === -1) return Promise.resolve();
    if (this.#closing) return this.#closing;
    this.#closing = new Promise((resolve, reject) => {
      this.#whenUnused = () => {
        const fd = this.#fd;
        this.#fd = -1;
        promiseOf('filehandle.close', operations.close('promise', fd)).then(resolve, reject);
      };
    });
    if (this.#users === 0) this.#whenUnused?.();
    this.emit('close');
    return this.#closing;
  };

  async [Symbol.asyncDispose]() {
    await this.close();
  }

  /** @param {object} [options] */
  createReadStream(options) {
    return require('./fs').createReadStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  createWriteStream(options) {
    return require('./fs').createWriteStream(undefined, { ...options, fd: this });
  }

  /** @param {object} [options] */
  readLines(options) {
    return require('./readline').createInterface({ input: this.createReadStream(options), crlfDelay: Infinity });
  }

  readableWebStream() {
    const ReadableStream = host.web('ReadableStream');
    return new ReadableStream({
      type: 'bytes',
      pull: async (/** @type {ReadableByteStreamController} */ controller) => {
        const { bytesRead, buffer } = await this.read(new Uint8Array(16384));
        if (bytesRead) controller.enqueue(buffer.subarray(0, bytesRead));
        else controller.close();
      },
    });
  }
}

module.exports = { FileHandle, hold };
