// https://nodejs.org/api/fs.html#class-fsreadstream and #class-fswritestream
//
// The constructors are plain functions, since packages such as graceful-fs call them on objects of their own.
'use strict';

const { Buffer } = require('./buffer');
const { Readable, Writable, finished } = /** @type {any} */ (require('./stream'));
const { checkInteger, checkType, coded, invalidType, outOfRange } = require('./_errors');
const { descriptorOf, optionsOf, pathOf } = require('./_fs_arguments');
const { FileHandle, hold } = require('./_fs_handle');

/** @typedef {(error?: unknown, ...results: any[]) => void} Callback */
/** @typedef {any} FileStream a ReadStream or a WriteStream, whose fields are public */

/** The functions of fs that a stream works with. */
const calls = Symbol('calls');
/** While a read or a write is in flight, what is to follow it. */
const inFlight = Symbol('in flight');
const flushes = Symbol('flushes');

/** @param {FileHandle & Record<string, any>} handle @returns {object} the functions of fs, done by a handle */
function callsOf(handle) {
  const release = handle[hold]();
  /** @param {string} method @param {string} [count] */
  const through = (method, count) => (/** @type {number} */ _fd, /** @type {any[]} */ ...args) => {
    const callback = args.pop();
    handle[method](...args).then((/** @type {any} */ result) => callback(null, count && result[count]), callback);
  };
  return {
    read: through('read', 'bytesRead'),
    write: through('write', 'bytesWritten'),
    writev: through('writev', 'bytesWritten'),
    fsync: through('sync'),
    /** @param {number} _fd @param {Callback} callback */
    close(_fd, callback) {
      release();
      handle.close().then(() => callback(), callback);
    },
  };
}

/**
 * Gives a stream its file.
 * @param {FileStream} stream @param {any} path @param {any} given @param {string} flags
 * @returns {any} the options for its base class
 */
function setUp(stream, path, given, flags) {
  if (host.old) host.notModelled("Node 10's file streams");
  optionsOf(given);
  /** @type {any} */
  const options = typeof given === 'string' ? { encoding: given } : { ...given };
  const { fd, start } = options;
  stream[calls] = options.fs ?? require('./fs');
  if (fd instanceof FileHandle) {
    stream.fd = fd.fd;
    stream[calls] = callsOf(fd);
    fd.on('close', () => stream.close());
  } else if (fd === undefined || fd === null) {
    stream.fd = null;
    stream.path = path instanceof Uint8Array ? path : pathOf(path);
    stream.flags = options.flags ?? flags;
    stream.mode = options.mode ?? 0o666;
  } else if (typeof fd === 'number') {
    stream.fd = descriptorOf(fd);
  } else {
    throw invalidType('options.fd', 'of type number or an instance of FileHandle', fd);
  }
  if (start !== undefined) checkInteger(start, 'start', 0);
  stream.start = start;
  stream.pos = start;
  return { ...options, autoDestroy: options.autoClose ?? true };
}

/** @this {FileStream} @param {Callback} callback */
function construct(callback) {
  if (typeof this.fd === 'number') {
    callback();
  } else if (this.open === open) {
    this[calls].open(this.path, this.flags, this.mode, (/** @type {unknown} */ error, /** @type {number} */ fd) => {
      if (error) return callback(error);
      this.fd = fd;
      callback();
      this.emit('open', fd);
      return this.emit('ready');
    });
  } else {
    openInOwnWay(this, callback);
  }
}

/** A subclass may replace this with a method that emits 'open' or 'error'. */
function open() {}

/** @param {FileStream} stream @param {Callback} callback */
function openInOwnWay(stream, callback) {
  const { emit } = stream;
  stream.emit = (/** @type {string} */ name, /** @type {unknown[]} */ ...args) => {
    if (name === 'open' || name === 'error') {
      stream.emit = emit;
      callback(name === 'error' ? args[0] : undefined);
    }
    return name === 'error' || emit.call(stream, name, ...args);
  };
  stream.open();
}

/**
 * Makes a read or a write. The descriptor stays open until it is done, even if the stream is destroyed meanwhile.
 * @param {FileStream} stream @param {string} name @param {unknown[]} args @param {Callback} callback
 */
function transfer(stream, name, args, callback) {
  /** @type {Callback[]} */
  const waiting = [];
  stream[inFlight] = waiting;
  stream[calls][name](stream.fd, ...args, (/** @type {unknown} */ error, /** @type {number} */ count) => {
    stream[inFlight] = undefined;
    callback(error, count);
    for (const resume of waiting) resume(error);
  });
}

/** @this {FileStream} @param {unknown} error @param {Callback} callback */
function destroy(error, callback) {
  const { fd } = this;
  const close = () => {
    this[calls].close(fd, (/** @type {unknown} */ failure) => callback(failure || error));
    this.fd = null;
  };
  const retry = (/** @type {unknown} */ failure) => this._destroy(error || failure, callback);
  if (this[inFlight]) this[inFlight].push(retry);
  else if (fd === null) callback(error);
  else if (this[flushes]) this[calls].fsync(fd, close);
  else close();
}

/** @param {Function} Stream @param {Function} Base @param {string} state @param {object} methods */
function derive(Stream, Base, state, methods) {
  Object.setPrototypeOf(Stream, Base);
  Object.setPrototypeOf(Stream.prototype, Base.prototype);
  Object.assign(Stream.prototype, { open, _construct: construct, _destroy: destroy }, methods);
  Object.defineProperties(Stream.prototype, {
    pending: {
      get() {
        return this.fd === null;
      },
      configurable: true,
    },
    autoClose: {
      get() {
        return this[state].autoDestroy;
      },
      set(value) {
        this[state].autoDestroy = value;
      },
    },
  });
}

/** @this {FileStream} @param {unknown} path @param {unknown} [given] @returns {any} */
function ReadStream(path, given) {
  if (!(this instanceof Readable)) return Reflect.construct(ReadStream, [path, given]);
  const stream = /** @type {FileStream} */ (this);
  const options = setUp(stream, path, given, 'r');
  const { start = 0, end = Infinity, highWaterMark = 64 * 1024 } = options;
  if (end !== Infinity) checkInteger(end, 'end', 0);
  if (start > end) throw outOfRange('start', `<= "end" (here: ${end})`, start);
  stream.end = end;
  stream.bytesRead = 0;
  Reflect.apply(Readable, stream, [{ ...options, highWaterMark }]);
  return stream;
}

derive(ReadStream, Readable, '_readableState', {
  /** @this {FileStream} @param {number} size */
  _read(size) {
    const length = Math.min(size, this.end + 1 - (this.pos ?? this.bytesRead));
    if (length <= 0) {
      this.push(null);
      return;
    }
    const buffer = Buffer.allocUnsafe(length);
    transfer(this, 'read', [buffer, 0, length, this.pos], (error, count) => {
      if (this.destroyed) return;
      if (error) {
        if (this.autoClose) this.destroy(error);
        else this.emit('error', error);
        return;
      }
      if (this.pos !== undefined) this.pos += count;
      this.bytesRead += count;
      this.push(count ? Buffer.from(buffer.subarray(0, count)) : null);
    });
  },

  /** @this {FileStream} @param {Callback} [callback] */
  close(callback) {
    if (typeof callback === 'function') finished(this, callback);
    this.destroy();
  },
});

/** @this {FileStream} @param {unknown} path @param {unknown} [given] @returns {any} */
function WriteStream(path, given) {
  if (!(this instanceof Writable)) return Reflect.construct(WriteStream, [path, given]);
  const stream = /** @type {FileStream} */ (this);
  const options = setUp(stream, path, given, 'w');
  checkType(options.flush ?? false, 'options.flush', 'boolean');
  stream[flushes] = options.flush;
  stream.bytesWritten = 0;
  if (!stream[calls].writev) stream._writev = null;
  Reflect.apply(Writable, stream, [{ ...options, decodeStrings: true }]);
  if (options.encoding) stream.setDefaultEncoding(options.encoding);
  return stream;
}

/**
 * @param {FileStream} stream @param {string} name @param {unknown[]} args @param {number} size
 * @param {Callback} done
 */
function send(stream, name, args, size, done) {
  transfer(stream, name, [...args, stream.pos], (error, count) => {
    if (error) return done(error);
    if (stream.destroyed) {
      return done(coded(Error, 'ERR_STREAM_DESTROYED', `Cannot call ${name} after a stream was destroyed`));
    }
    stream.bytesWritten += count;
    return done();
  });
  if (stream.pos !== undefined) stream.pos += size;
}

derive(WriteStream, Writable, '_writableState', {
  /** @this {FileStream} @param {Uint8Array} chunk @param {string} _encoding @param {Callback} callback */
  _write(chunk, _encoding, callback) {
    send(this, 'write', [chunk, 0, chunk.length], chunk.length, callback);
  },

  /** @this {FileStream} @param {{chunk: Uint8Array}[]} writes @param {Callback} callback */
  _writev(writes, callback) {
    const chunks = writes.map(({ chunk }) => chunk);
    send(this, 'writev', [chunks], chunks.reduce((sum, chunk) => sum + chunk.length, 0), callback);
  },

  /** @this {FileStream} @param {Callback} [callback] */
  close(callback) {
    if (callback && this.closed) {
      host.nextTick(callback);
      return;
    }
    if (callback) this.on('close', callback);
    if (!this.autoClose) this.on('finish', this.destroy);
    this.end();
  },

  destroySoon: Writable.prototype.end,
});

module.exports = { ReadStream, WriteStream };
