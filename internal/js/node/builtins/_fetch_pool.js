// The connections of fetch. As recorded, each carries one request at a time, and is free a check phase after it.
'use strict';

const net = require('./net');
const { setImmediate, setTimeout, clearTimeout } = /** @type {any} */ (require('./timers'));
const { Parser } = require('./_http_parser');

/**
 * @typedef {object} Errand one request, and who is told of its response
 * @property {(socket: any) => Promise<void> | void} send
 * @property {boolean} expectsBody
 * @property {(head: import('./_http_parser').Head) => void} onHead
 * @property {(bytes: Uint8Array) => boolean} onBody returns whether there is room for more
 * @property {() => void} onEnd
 * @property {(error: Error) => void} onError
 */

/** How long a server may be silent, how long an idle connection is kept, and how long before the server's own limit. */
const patience = 300_000;
const idleTime = 4000;
const idleMargin = 2000;

/** @type {Map<string, Line[]>} by origin */
const pools = new Map();

/** @param {string} name @param {string} code @param {string} message */
const failure = (name, code, message) => Object.assign(new Error(message), { name, code });
const headersTimeout = () => failure('HeadersTimeoutError', 'UND_ERR_HEADERS_TIMEOUT', 'Headers Timeout Error');
const bodyTimeout = () => failure('BodyTimeoutError', 'UND_ERR_BODY_TIMEOUT', 'Body Timeout Error');

/** One connection. */
class Line {
  isFree = false;
  /** @type {Errand | undefined} */ #errand;
  /** @type {import('./_http_parser').Head | undefined} */ #head;
  /** @type {any} */ #timer;
  #isSending = false;
  #parser = new Parser('response');
  #socket;
  #origin;

  /** @param {URL} url */
  constructor({ origin, hostname, port }) {
    this.#origin = origin;
    this.#socket = net.connect({ host: hostname.replace(/^\[|\]$/g, ''), port: port || 80 })
      .on('data', (/** @type {Uint8Array} */ bytes) => this.#receive(bytes))
      .on('error', (/** @type {Error} */ error) => this.close(error))
      .on('end', () => {
        if (this.#parser.finish()?.trailers) this.#complete();
        this.close(failure('SocketError', 'UND_ERR_SOCKET', 'other side closed'));
      });
    pools.set(origin, [...pools.get(origin) ?? [], this]);
  }

  /** @param {Errand} errand */
  carry(errand) {
    const socket = this.#socket;
    const send = async () => {
      this.#isSending = true;
      await errand.send(socket);
      this.#isSending = false;
    };
    this.isFree = false;
    this.#errand = errand;
    this.#head = undefined;
    this.#closeAfter(patience, headersTimeout);
    if (socket.ref().connecting) socket.once('connect', send);
    else send();
  }

  resume() {
    this.#socket.resume();
  }

  /** @param {Error} [error] is passed to the request, if there is one */
  close(error) {
    const errand = this.#errand;
    this.#errand = undefined;
    this.isFree = false;
    clearTimeout(this.#timer);
    pools.set(this.#origin, pools.get(this.#origin)?.filter((line) => line !== this) ?? []);
    this.#socket.destroy();
    if (error) errand?.onError(error);
  }

  /** @param {number} delay @param {() => Error} [reason] */
  #closeAfter(delay, reason) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.close(reason?.()), delay).unref();
  }

  /** @param {Uint8Array} bytes */
  #receive(bytes) {
    this.#parser.feed(bytes);
    for (let step = this.#parser.next(); step; step = this.#parser.next()) {
      const errand = this.#errand;
      if (step.error) return this.close(Object.assign(step.error, { name: 'HTTPParserError' }));
      if (!errand) return this.close();
      if (step.head && step.head.status >= 200) {
        this.#head = step.head;
        this.#closeAfter(patience, bodyTimeout);
        if (!errand.expectsBody) this.#parser.skipBody();
        errand.onHead(step.head);
      } else if (step.body) {
        this.#timer.refresh();
        if (!errand.onBody(step.body)) this.#socket.pause();
      } else if (step.trailers && this.#head) {
        this.#complete();
      }
    }
    return undefined;
  }

  #complete() {
    const errand = this.#errand;
    const { keepAlive, fields = [] } = this.#head ?? {};
    const hint = /\nkeep-alive\n[^\n]*timeout=(\d+)/i.exec(`\n${fields.join('\n')}`);
    const idle = hint ? Math.min(Number(hint[1]) * 1000 - idleMargin, 2 * patience) : idleTime;
    this.#errand = undefined;
    errand?.onEnd();
    if (!keepAlive || idle <= 0 || this.#isSending || !errand?.expectsBody) {
      this.close();
      return;
    }
    this.#socket.resume();
    setImmediate(() => {
      if (this.#socket.destroyed) return;
      this.isFree = true;
      this.#socket.unref();
      this.#closeAfter(idle);
    });
  }
}

/** Sends a request on the oldest free connection, or else on a new one. @param {URL} url @param {Errand} errand */
function dispatch(url, errand) {
  const line = pools.get(url.origin)?.find(({ isFree }) => isFree) ?? new Line(url);
  line.carry(errand);
  return line;
}

module.exports = { dispatch };
