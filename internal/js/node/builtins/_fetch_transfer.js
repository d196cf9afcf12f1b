// One request of fetch and its response, with a server of this process or with a mock.
'use strict';

const { Buffer } = require('./buffer');
const { isLoopback } = require('./_net_common');
const { dispatch } = require('./_fetch_pool');
const { STATUS_CODES } = require('./_http_names');

const { ask } = host.fetching();
const ReadableStream = host.web('ReadableStream');
const Response = host.web('Response');

/**
 * @typedef {object} Outgoing
 * @property {string} method
 * @property {URL} url
 * @property {[string, string][]} fields
 * @property {Uint8Array | ReadableStream<Uint8Array> | null} body
 * @property {AbortSignal} signal
 */

/** @typedef {{status: number, reason: string, fields: string[], body: ReadableStream, url?: string}} Answer */

/** How much of a body is read ahead of the script. */
const readAhead = 64 * 1024;

/** @param {Outgoing} request @param {any} socket */
async function send({ method, url, fields, body }, socket) {
  const isStream = body instanceof ReadableStream;
  const length = fields.find(([name]) => name.toLowerCase() === 'content-length')?.[1];
  const lines = fields.filter(([name]) => !/^(host|connection|content-length)$/i.test(name));
  const closes = method === 'HEAD' || fields.some((field) => /^connection,close$/i.test(`${field}`));
  lines.unshift(['host', url.host], ['connection', closes ? 'close' : 'keep-alive']);
  if (isStream) lines.push(length ? ['content-length', length] : ['transfer-encoding', 'chunked']);
  else if (body || /^(POST|PUT|PATCH)$/.test(method)) lines.push(['content-length', `${Object(body).length ?? 0}`]);
  const head = [`${method} ${url.pathname}${url.search} HTTP/1.1`, ...lines.map((line) => line.join(': ')), '\r\n'];
  socket.write(head.join('\r\n'), 'latin1');
  if (!isStream) {
    if (body) socket.write(body);
    return;
  }
  for await (const chunk of /** @type {any} */ (body)) {
    const bytes = Buffer.from(chunk);
    if (socket.destroyed) return;
    if (!bytes.length) continue;
    const parts = length ? [bytes] : [Buffer.from(`${bytes.length.toString(16)}\r\n`), bytes, Buffer.from('\r\n')];
    if (!socket.write(Buffer.concat(parts))) await new Promise((resolve) => socket.once('drain', resolve));
  }
  if (!length) socket.write('0\r\n\r\n');
}

/** @param {Outgoing} request @returns {Promise<Answer>} */
const overLoopback = (request) => new Promise((resolve, reject) => {
  const { signal } = request;
  /** @type {Uint8Array[]} what has come, and has not been asked for */
  const arrived = [];
  let waiting = 0;
  let state = 'open';
  /** @type {any} */ let controller;
  /** @type {(() => void) | undefined} */ let wake;

  /** @param {unknown} reason @param {unknown} [bodyReason] */
  function stop(reason, bodyReason = reason) {
    if (state === 'open') line.close();
    state = 'failed';
    signal.removeEventListener('abort', abort);
    reject(reason);
    controller.error(bodyReason);
  }
  const abort = () => stop(signal.reason);

  async function pull() {
    while (!arrived.length && state === 'open') {
      line.resume();
      await new Promise((woken) => {
        wake = () => woken(undefined);
      });
    }
    if (state === 'failed') return;
    if (arrived.length) {
      waiting = 0;
      controller.enqueue(new Uint8Array(Buffer.concat(arrived.splice(0))));
      return;
    }
    await new Promise((ticked) => host.nextTick(ticked)); // as recorded, the end of a body takes a tick
    if (state === 'failed') return;
    signal.removeEventListener('abort', abort);
    controller.close();
    controller.byobRequest?.respond(0);
  }

  const start = (/** @type {unknown} */ given) => {
    controller = given;
  };
  const body = new ReadableStream({ type: 'bytes', start, pull, cancel: stop });
  const line = dispatch(request.url, {
    expectsBody: request.method !== 'HEAD',
    send: (socket) => send(request, socket).catch((error) => stop(error)),
    onHead: ({ status, reason, fields }) => resolve({ status, reason, fields, body }),
    onBody(bytes) {
      arrived.push(bytes);
      waiting += bytes.length;
      wake?.();
      return waiting < readAhead;
    },
    onEnd() {
      state = 'whole';
      wake?.();
    },
    onError: (cause) => stop(cause, new TypeError('terminated', { cause })),
  });
  signal.addEventListener('abort', abort);
});

/**
 * @param {Outgoing} request @param {Error} [refusal] what it fails with if no mock answers
 * @returns {Promise<Answer>}
 */
async function fromMock({ method, url, fields, body, signal }, refusal) {
  const bytes = body instanceof ReadableStream ? await new Response(body).bytes() : body ?? new Uint8Array();
  signal.throwIfAborted();
  /** @type {RemoteAnswer} */
  const answer = await new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    const asked = ask(method, url.href, fields.flat(), bytes, Boolean(refusal), (given) => {
      signal.removeEventListener('abort', abort);
      resolve(given);
    });
    if (asked) signal.addEventListener('abort', abort);
    else reject(refusal);
  });
  if (answer.error) throw new Error(answer.error);
  return { ...answer, reason: STATUS_CODES[answer.status] ?? '', body: new Response(answer.body).body };
}

/** @param {Outgoing} request @returns {Promise<Answer>} */
function transfer(request) {
  const { protocol, hostname } = request.url;
  if (protocol !== 'http:' || !isLoopback(hostname.replace(/^\[|\]$/g, ''))) return fromMock(request);
  return overLoopback(request).catch((error) => {
    if (error?.code !== 'ECONNREFUSED' || request.signal.aborted) throw error;
    return fromMock(request, error);
  });
}

module.exports = { transfer };
