// HTTP/1.1 over the sockets of net.js: https://nodejs.org/api/http.html
'use strict';

const { Agent } = require('./_http_agent');
const { validateHeaderName, validateHeaderValue } = require('./_http_head');
const { IncomingMessage } = require('./_http_incoming');
const { METHODS, STATUS_CODES } = require('./_http_names');
const { OutgoingMessage } = require('./_http_outgoing');
const { maxHeaderSize } = require('./_http_parser');
const { ClientRequest } = require('./_http_request');
const { ServerResponse } = require('./_http_response');
const { Server } = require('./_http_server');

/** @param {unknown[]} args */
const createServer = (...args) => new Server(...args);

/** @param {unknown[]} args */
const request = (...args) => new ClientRequest(...args);

/** @param {unknown[]} args */
const get = (...args) => request(...args).end();

module.exports = {
  METHODS: [...METHODS], STATUS_CODES, Agent, ClientRequest, IncomingMessage, OutgoingMessage, Server, ServerResponse,
  createServer, validateHeaderName, validateHeaderValue, get, request, maxHeaderSize,
  globalAgent: new Agent({ keepAlive: true, scheduling: 'lifo', timeout: 5000 }),
};
