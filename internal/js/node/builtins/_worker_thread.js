// A worker thread's own side: its start, its standard streams and its end. The Go side calls the exported functions.
'use strict';

const { postQuietly } = require('./_message_port');

const threads = host.threads();
/** @type {any} */
const control = threads.control;
/** What the parent's constructor has sent. */
const setup = threads.take(control)?.message;

/**
 * Output goes through the parent. After one write, the others wait until the parent has read that.
 * @type {{unread: boolean, held: Uint8Array[]}[]}
 */
const outputs = [{ unread: false, held: [] }, { unread: false, held: [] }];
let exiting = false;

/** @type {any} standard input, once it is asked for */
let input;
let awaitsInput = false;

function updateRef() {
  if (awaitsInput || outputs.some((output) => output.unread)) control.ref();
  else control.unref();
}

/** @param {number} stream */
function sendHeld(stream) {
  const chunks = outputs[stream].held.splice(0);
  outputs[stream].unread = chunks.length > 0 && !exiting;
  if (chunks.length > 0) control.postMessage({ type: 'output', stream, chunks });
  updateRef();
}

/** @param {number} stream @param {Uint8Array} chunk */
function write(stream, chunk) {
  outputs[stream].held.push(chunk);
  if (!outputs[stream].unread) sendHeld(stream);
}

function flush() {
  exiting = true;
  outputs.forEach((_, stream) => sendHeld(stream));
}

function stdin() {
  if (!input) {
    input = new (Object(require('./stream')).Readable)({
      read() {
        awaitsInput = setup.stdin;
        updateRef();
      },
    });
    if (!setup.stdin) input.push(null);
  }
  return input;
}

/** @param {{type: 'read' | 'input', stream: number, chunk: Uint8Array | null}} message */
function heard({ type, stream, chunk }) {
  if (type === 'read') {
    sendHeld(stream);
    return;
  }
  awaitsInput = false;
  updateRef();
  stdin().push(chunk);
}

/** @returns what the thread is to run */
function start() {
  /** @type {any} */
  const process = require('./process');
  const { kind, text } = setup.entry;
  process.argv = [process.argv[0], kind === 'path' ? text : '[worker eval]', ...setup.argv];
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, setup.env);
  Object.defineProperty(process, 'stdin', { get: stdin, enumerable: true, configurable: true });
  for (const name of ['abort', 'chdir']) {
    process[name] = () => {
      const message = `process.${name}() is not supported in workers`;
      throw require('./_errors').coded(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', message);
    };
  }
  control.on('message', heard).unref();
  postQuietly(control, { type: 'online' });
  return setup.entry;
}

/** Code that is given as a string is a script, with the variables of a module as globals. @param {string} name */
function defineModuleGlobals(name) {
  const { Module, makeRequire } = host.loader();
  const own = Object.assign(new Module(name), { filename: `/${name}`, paths: Module._nodeModulePaths('/') });
  Object.assign(globalThis, {
    module: own, exports: own.exports, require: makeRequire(own), __filename: name, __dirname: '.',
  });
}

/** @param {unknown} error */
function fail(error) {
  flush();
  control.postMessage({ type: 'error', error: require('./_worker_errors').packError(error) });
}

module.exports = { setup, start, defineModuleGlobals, write, flush, fail };
