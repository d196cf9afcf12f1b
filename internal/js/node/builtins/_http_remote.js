// Stands for the servers of other hosts: it passes each request to the run's mocks and recordings.
'use strict';

const net = require('./net');
const { Buffer } = require('./buffer');
const { Server } = require('./_http_server');

const { ask } = host.fetching();

/** @type {Set<string>} */
const served = new Set();

/** @param {string} origin @param {any} request @param {any} response */
function relay(origin, request, response) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  /** @param {RemoteAnswer} answer */
  const reply = ({ error, status, fields, body }) => {
    if (error) {
      request.socket.destroy();
      return;
    }
    // The body is whole and decoded, whatever a recording's fields say of it.
    for (let i = 0; i < fields.length; i += 2) {
      const isStale = /^(content-(length|encoding)|transfer-encoding)$/.test(fields[i]);
      if (!isStale) response.appendHeader(fields[i], fields[i + 1]);
    }
    response.statusCode = status;
    response.end(body);
  };
  request.on('data', (/** @type {Uint8Array} */ chunk) => chunks.push(chunk));
  request.on('end', () => {
    const { href } = new URL(request.url, origin);
    ask(request.method, href, request.rawHeaders, Buffer.concat(chunks), false, reply);
  });
}

/** @param {{host: string, port: number, timeout?: number}} options @returns a socket to the stand-in for a host */
function connect({ host: name, port, timeout }) {
  const origin = `http://${net.isIPv6(name) ? `[${name}]` : name}:${port}`;
  const path = `\0${origin}`;
  if (!served.has(origin)) {
    served.add(origin);
    new Server((/** @type {unknown} */ request, /** @type {unknown} */ response) => relay(origin, request, response))
      .on('connection', (/** @type {any} */ socket) => socket.unref())
      .listen(path)
      .unref();
  }
  return net.connect({ path, timeout });
}

module.exports = { connect };
