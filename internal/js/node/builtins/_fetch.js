// Node's global fetch: https://fetch.spec.whatwg.org/#http-fetch, with no origin, cookies or cache.
'use strict';

const { transfer } = require('./_fetch_transfer');

const { brand, webFetch } = host.fetching();
const Headers = host.web('Headers');
const ReadableStream = host.web('ReadableStream');
const Request = host.web('Request');
const Response = host.web('Response');

/** @typedef {import('./_fetch_transfer').Outgoing} Outgoing */
/** @typedef {import('./_fetch_transfer').Answer} Answer */

const maxRedirects = 20;
const redirectStatuses = [301, 302, 303, 307, 308];
const nullBodyStatuses = [101, 204, 205, 304];

/** @param {any} input @param {any} init @returns {Request} */
function newRequest(input, init) {
  if (init?.dispatcher) host.notModelled('the option dispatcher of fetch');
  if (!(input instanceof Request) && !URL.canParse(input)) {
    const cause = Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input: `${input}` });
    throw new TypeError(`Failed to parse URL from ${input}`, { cause });
  }
  const isIterable = init?.body?.[Symbol.asyncIterator] && !(init.body instanceof ReadableStream);
  return new Request(input, isIterable ? { ...init, body: ReadableStream.from(init.body) } : init);
}

/** Headers forgets the order and the case of the names that it was given. @param {Request} request */
function fieldsOf({ headers, mode }, /** @type {any} */ given) {
  const names = Array.isArray(given) ? given.map(([name]) => name) : Object.keys(given ?? {});
  /** @type {Map<string, [string, string]>} */
  const fields = new Map();
  /** @param {string} name @param {string | null} value */
  const add = (name, value) => value === null || fields.has(name.toLowerCase()) ||
    fields.set(name.toLowerCase(), [name, value]);
  for (const name of given instanceof Headers ? [] : names) add(name, headers.get(name));
  headers.forEach((value, name) => add(name, value));
  add('accept', '*/*');
  add('accept-language', '*');
  add('sec-fetch-mode', mode);
  add('user-agent', 'node');
  add('accept-encoding', headers.has('range') ? 'identity' : 'gzip, deflate');
  return [...fields.values()];
}

/** https://fetch.spec.whatwg.org/#http-redirect-fetch @param {Outgoing} request @returns {Outgoing} */
function redirected(request, /** @type {number} */ status, /** @type {string} */ location) {
  const next = { ...request, url: new URL(location, request.url) };
  /** @param {RegExp} names */
  const without = (names) => next.fields.filter(([name]) => !names.test(name));
  if (!/^https?:$/.test(next.url.protocol)) throw new Error('URL scheme must be a HTTP(S) scheme');
  if (status !== 303 && request.body instanceof ReadableStream) throw new Error();
  if (status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST') {
    next.method = 'GET';
    next.body = null;
    next.fields = without(/^content-(encoding|language|location|type|length)$/i);
  }
  if (next.url.origin !== request.url.origin) next.fields = without(/^((proxy-)?authorization|cookie)$/i);
  return next;
}

/** @param {ReadableStream} body @param {string} codings @returns {ReadableStream} */
function decoded(body, codings) {
  /** @type {Record<string, string>} */
  const decoders = {
    gzip: 'createGunzip', 'x-gzip': 'createGunzip', deflate: 'createInflate', br: 'createBrotliDecompress',
  };
  const names = codings.toLowerCase().split(',').map((coding) => decoders[coding.trim()]).reverse();
  if (!names.every((name) => typeof name === 'string')) return body;
  const { Readable, pipeline } = /** @type {any} */ (require('./stream'));
  const zlib = /** @type {any} */ (require('./zlib'));
  const stages = names.map((name) => zlib[name]?.() ?? host.notModelled(`zlib.${name}`));
  return ReadableStream.from(pipeline(Readable.from(body), ...stages, () => {}));
}

/** @param {Outgoing} request @param {Answer} answer @param {Headers} headers @param {boolean} wasRedirected */
function responseOf(request, answer, headers, wasRedirected) {
  const hasBody = request.method !== 'HEAD' && !nullBodyStatuses.includes(answer.status);
  // A mock's body is as a script would read it.
  const codings = !answer.url && headers.get('content-encoding');
  const body = hasBody && codings ? decoded(answer.body, codings) : answer.body;
  const response = new Response(hasBody ? body : null, { statusText: answer.reason, headers });
  const [url] = (answer.url ?? request.url.href).split('#');
  brand(response, answer.status, url, wasRedirected || url !== request.url.href.split('#')[0]);
  return response;
}

/** @param {Outgoing} first @param {string} redirect @returns {Promise<Response>} */
async function follow(first, redirect) {
  for (let request = first, count = 0; count <= maxRedirects; count++) {
    request.signal.throwIfAborted();
    const answer = await transfer(request);
    const headers = new Headers();
    for (let i = 0; i < answer.fields.length; i += 2) headers.append(answer.fields[i], answer.fields[i + 1]);
    const isRedirect = redirectStatuses.includes(answer.status) && redirect !== 'manual';
    if (isRedirect && redirect === 'error') {
      answer.body.cancel();
      throw new Error('unexpected redirect');
    }
    if (!isRedirect || !headers.has('location')) return responseOf(request, answer, headers, count > 0);
    answer.body.cancel();
    request = redirected(request, answer.status, headers.get('location'));
  }
  throw new Error('redirect count exceeded');
}

/** @param {Request} request @param {any} init @returns {Promise<Response>} */
async function respondTo(request, init) {
  const url = new URL(request.url);
  if (url.protocol === 'data:' || url.protocol === 'blob:') return webFetch(request);
  if (url.protocol === 'file:') throw new Error('not implemented... yet...');
  if (!/^https?:$/.test(url.protocol)) throw new Error('unknown scheme');
  if (request.integrity) host.notModelled('the option integrity of fetch');
  const isStream = init?.body?.[Symbol.asyncIterator];
  // As recorded, a request with no body overtakes one that has a body.
  const body = request.body && await (isStream ? request.body : request.bytes());
  const { method, signal } = request;
  return follow({ method, url, fields: fieldsOf(request, init?.headers), body, signal }, request.redirect);
}

/** @param {unknown} input @param {unknown} [init] @returns {Promise<Response>} */
async function fetch(input, init = undefined) {
  const request = newRequest(input, init);
  const { signal } = request;
  signal.throwIfAborted();
  return await new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    respondTo(request, init)
      .then(resolve, (cause) => reject(new TypeError('fetch failed', { cause })))
      .then(() => signal.removeEventListener('abort', abort));
  });
}

module.exports = { fetch };
