// An open BroadcastChannel keeps its thread alive: https://nodejs.org/api/worker_threads.html
'use strict';

const threads = host.threads();

module.exports = class BroadcastChannel extends host.web('BroadcastChannel') {
  #setRef = host.handle('BroadcastChannel');
  #closed = false;

  /** @param {unknown[]} args */
  constructor(...args) {
    super(...args);
    this.#setRef(true);
  }

  /** @param {unknown[]} args */
  postMessage(...args) {
    threads.communicate('before it broadcasts');
    super.postMessage(...args);
  }

  close() {
    super.close();
    this.#closed = true;
    this.#setRef(false);
  }

  ref() {
    this.#setRef(!this.#closed);
    return this;
  }

  unref() {
    this.#setRef(false);
    return this;
  }
};
