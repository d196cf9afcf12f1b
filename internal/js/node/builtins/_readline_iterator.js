// https://nodejs.org/api/readline.html#rlsymbolasynciterator
'use strict';

/** With more lines than this unread, the input is paused until all have been read. */
const HIGH_WATER_MARK = 1024;

class LineIterator {
  /** @type {string[]} */
  #lines = [];
  #nextLine = 0;
  /** @type {PromiseWithResolvers<IteratorResult<string>>[]} */
  #waiting = [];
  /** @type {unknown} */
  #failure;
  #paused = false;
  #done = false;
  #reader;
  #listeners = Object.entries({
    line: (/** @type {string} */ line) => this.#receive(line),
    error: (/** @type {unknown} */ error) => this.throw(error),
    close: () => this.return(),
  });

  /** @param {any} reader an Interface */
  constructor(reader) {
    this.#reader = reader;
    for (const [type, listener] of this.#listeners) reader.on(type, listener);
  }

  /** @param {string} value */
  #receive(value) {
    if (this.#waiting.length > 0) {
      this.#waiting.shift()?.resolve({ value, done: false });
    } else if (this.#lines.push(value) - this.#nextLine > HIGH_WATER_MARK && !this.#paused) {
      this.#paused = true;
      this.#reader.pause();
    }
  }

  #take() {
    const value = this.#lines[this.#nextLine++];
    if (this.#nextLine < this.#lines.length) return value;
    this.#lines = [];
    this.#nextLine = 0;
    if (this.#paused && !this.#done) this.#reader.resume();
    this.#paused = false;
    return value;
  }

  /** @returns {Promise<IteratorResult<string>>} */
  next() {
    if (this.#lines.length > 0) return Promise.resolve({ value: this.#take(), done: false });
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) return Promise.reject(failure);
    if (this.#done) return this.return();
    const request = Promise.withResolvers();
    this.#waiting.push(request);
    return request.promise;
  }

  /** @returns {Promise<IteratorResult<string>>} */
  return() {
    this.#done = true;
    for (const [type, listener] of this.#listeners) this.#reader.removeListener(type, listener);
    for (const request of this.#waiting.splice(0)) request.resolve({ value: undefined, done: true });
    return Promise.resolve({ value: undefined, done: true });
  }

  /** @param {unknown} error */
  throw(error) {
    if (this.#waiting.length > 0) this.#waiting.shift()?.reject(error);
    else this.#failure = error;
    this.return();
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}

module.exports = { LineIterator };
