// https://nodejs.org/api/webstreams.html#utility-consumers
'use strict';

const { Buffer } = require('./buffer');

/** @typedef {AsyncIterable<any>} Source */

/** @param {Source} stream @returns {Promise<Blob>} */
async function blob(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return new (host.web('Blob'))(chunks);
}

/** @param {Source} stream */
async function arrayBuffer(stream) {
  return (await blob(stream)).arrayBuffer();
}

/** @param {Source} stream */
async function buffer(stream) {
  return Buffer.from(await arrayBuffer(stream));
}

/** @param {Source} stream */
async function bytes(stream) {
  return new Uint8Array(await arrayBuffer(stream));
}

/** @param {Source} stream @returns {Promise<string>} */
async function text(stream) {
  const decoder = new (host.web('TextDecoder'))();
  let result = '';
  for await (const chunk of stream) {
    result += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  }
  return result + decoder.decode();
}

/** @param {Source} stream */
async function json(stream) {
  return JSON.parse(await text(stream));
}

exports.consumers = { arrayBuffer, blob, buffer, bytes, text, json };
