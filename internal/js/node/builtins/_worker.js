// A worker thread as its parent sees it: https://nodejs.org/api/worker_threads.html#class-worker
'use strict';

const EventEmitter = require('./events');
const { checkObject, coded, invalidType } = require('./_errors');
const { unpackError } = require('./_worker_errors');
const { postQuietly } = require('./_message_port');

const threads = host.threads();
const context = host.asyncContext();
const Channel = host.web('MessageChannel');

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');
/** @type {Map<unknown, unknown>} */
const environmentData = new Map();
const defaultLimits = {
  maxYoungGenerationSizeMb: 192, maxOldGenerationSizeMb: 4096, codeRangeSizeMb: 0, stackSizeMb: 4,
};

/**
 * @typedef {object} Options
 * @property {unknown[]} [argv]
 * @property {object | symbol | null} [env]
 * @property {boolean} [eval]
 * @property {string[]} [execArgv]
 * @property {string} [name]
 * @property {Record<string, number>} [resourceLimits]
 * @property {boolean} [stdin]
 * @property {boolean} [stdout]
 * @property {boolean} [stderr]
 * @property {unknown[]} [transferList]
 * @property {unknown} [workerData]
 */

/** @returns {any} */
const ownProcess = () => require('./process');
/** @returns {any} */
const streams = () => require('./stream');

/** @param {any} filename @param {Options} options @returns {{kind: 'path' | 'url' | 'code', text: string}} */
function entryOf(filename, options) {
  if (options.eval) {
    if (typeof filename === 'string') return { kind: 'code', text: filename };
    const message = "The property 'options.eval' must be false when 'filename' is not a string. Received true";
    throw coded(TypeError, 'ERR_INVALID_ARG_VALUE', message);
  }
  if (filename?.protocol === 'data:') return { kind: 'url', text: filename.href };
  if (filename?.href) return { kind: 'path', text: Object(require('./url')).fileURLToPath(filename) };
  if (typeof filename !== 'string') throw invalidType('filename', 'of type string or an instance of URL', filename);
  if (/^\.{0,2}\//.test(filename)) return { kind: 'path', text: require('./path').resolve(filename) };
  const scheme = /^(file:\/\/|data:)/.exec(filename)?.[0];
  throw coded(TypeError, 'ERR_WORKER_PATH',
    "The worker script or module filename must be an absolute path or a relative path starting with './' or '../'." +
    `${scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : ''} Received "${filename}"`);
}

/** @param {Options['env']} env */
function environmentOf(env) {
  if (env === SHARE_ENV) threads.gap('worker_threads.SHARE_ENV');
  if (env === SHARE_ENV || env === null || env === undefined) return { ...ownProcess().env };
  if (typeof env !== 'object') {
    throw invalidType('options.env', 'of type object or one of undefined, null, or worker_threads.SHARE_ENV', env);
  }
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, `${value}`]));
}

/** @param {Options} options */
function checkOptions(options) {
  checkObject(options, 'options');
  for (const name of /** @type {const} */ (['argv', 'execArgv'])) {
    const list = options[name];
    if (list && !Array.isArray(list)) throw invalidType(`options.${name}`, 'an instance of Array', list);
  }
  if (options.execArgv?.length) threads.gap("a Worker's execArgv");
  if (Object.keys(options.resourceLimits ?? {}).length > 0) threads.gap("a Worker's resourceLimits");
}

class Worker extends EventEmitter {
  /** @type {Thread | undefined} until it has exited */
  #thread;
  /** @type {any} the port for what the threads themselves have to say */
  #control;
  /** @type {any} the other end of parentPort */
  #port;
  #options;
  #setRef = host.handle('Worker');
  #frame = context.capture();
  /** @type {any[]} standard output and error, once they are asked for */
  #outputs = [];
  /** @type {any} */
  #stdin = null;

  /** @param {string | URL} filename @param {Options} [options] */
  constructor(filename, options = {}) {
    super();
    if (host.old) host.notModelled("Node 10's experimental Worker");
    checkOptions(options);
    const entry = entryOf(filename, options);
    const control = new Channel();
    const messages = new Channel();
    this.#options = { ...options, name: options.name?.trim() || 'WorkerThread' };
    this.#control = control.port1;
    this.#port = messages.port1;
    postQuietly(this.#control, {
      entry, environmentData,
      argv: (options.argv ?? []).map(String),
      env: environmentOf(options.env),
      name: this.#options.name,
      port: messages.port2,
      resourceLimits: { ...defaultLimits, ...options.resourceLimits },
      stdin: Boolean(options.stdin),
      workerData: options.workerData,
    }, [messages.port2, ...options.transferList ?? []]);
    // The parent starts to read before anything is written.
    for (const stream of [0, 1]) postQuietly(this.#control, { type: 'read', stream });

    this.#thread = threads.spawn(control.port2, (code) => this.#exited(code));
    this.#setRef(true);
    this.#control.on('message', (/** @type {any} */ message) => this.#heard(message)).unref();
    this.#forwardMessages();
    this.performance = { eventLoopUtilization: this.#utilization.bind(this) };
    host.nextTick(() => ownProcess().emit('worker', this));
  }

  /** Messages are held while the worker has no listener for them. */
  #forwardMessages() {
    const forward = (/** @type {unknown} */ message) => this.#announce('message', message);
    this.on('newListener', (/** @type {unknown} */ type) => {
      if (type === 'online') this.#thread?.observeStart();
      if (type === 'exit') this.#thread?.observeExit();
      if (type === 'message' && this.listenerCount(type) === 0) this.#port.on(type, forward);
    });
    this.on('removeListener', (/** @type {unknown} */ type) => {
      if (type === 'message' && this.listenerCount(type) === 0) this.#port.off(type, forward);
    });
  }

  /** @param {string} type @param {unknown[]} args */
  #announce(type, ...args) {
    context.enter(this.#frame);
    this.emit(type, ...args);
  }

  /** @param {{type: string, stream: 0 | 1, chunks: Uint8Array[], error: any}} message */
  #heard({ type, stream, chunks, error }) {
    if (type === 'online') {
      this.#announce('online');
    } else if (type === 'error') {
      this.#announce('error', unpackError(error));
    } else {
      const name = stream ? 'stderr' : 'stdout';
      for (const chunk of chunks) {
        if (!this.#options[name]) ownProcess()[name].write(chunk);
        if (this.#options[name] || this.#outputs[stream]) this[name].push(chunk);
      }
      postQuietly(this.#control, { type: 'read', stream });
    }
  }

  /** What the thread has sent comes before its exit. @param {number} code */
  #exited(code) {
    for (let left; (left = threads.take(this.#control));) this.#heard(left.message);
    for (let left; (left = threads.take(this.#port));) this.#announce('message', left.message);
    this.removeAllListeners('message');
    this.#thread = undefined;
    this.#setRef(false);
    this.#control.close();
    this.#port.close();
    for (const output of this.#outputs) output?.push(null);
    this.#announce('exit', code);
    this.removeAllListeners();
  }

  /** @param {0 | 1} stream */
  #output(stream) {
    if (!this.#outputs[stream]) {
      this.#outputs[stream] = new (streams().Readable)({ read() {} });
      if (!this.#thread) this.#outputs[stream].push(null);
    }
    return this.#outputs[stream];
  }

  /** @param {any} [first] @param {any} [second] */
  #utilization(first, second) {
    return require('./_loop_utilization').between(this.#thread?.utilization(), first, second);
  }

  get stdout() {
    return this.#output(0);
  }

  get stderr() {
    return this.#output(1);
  }

  get stdin() {
    /** @param {Uint8Array | null} chunk @param {Function} done */
    const send = (chunk, done) => {
      this.#control.postMessage({ type: 'input', chunk });
      host.defer('poll phase', 'worker.stdin', () => done());
    };
    if (this.#options.stdin) {
      this.#stdin ??= new (streams().Writable)({
        write: (/** @type {Uint8Array} */ chunk, /** @type {string} */ _, /** @type {Function} */ done) =>
          send(chunk, done),
        final: (/** @type {Function} */ done) => send(null, done),
      });
    }
    return this.#stdin;
  }

  get threadId() {
    return this.#thread?.id ?? -1;
  }

  get threadName() {
    return this.#thread ? this.#options.name : null;
  }

  get resourceLimits() {
    return this.#thread ? { ...defaultLimits, ...this.#options.resourceLimits } : {};
  }

  /** @param {unknown[]} args */
  postMessage(...args) {
    if (this.#thread) this.#port.postMessage(...args);
  }

  /** @returns {Promise<number | undefined>} */
  terminate() {
    if (!this.#thread) return Promise.resolve(undefined);
    this.ref();
    this.#thread.terminate();
    return new Promise((resolve) => this.once('exit', resolve));
  }

  async [Symbol.asyncDispose ?? Symbol.for('nodejs.asyncDispose')]() {
    await this.terminate();
  }

  ref() {
    if (!this.#thread) return;
    this.#setRef(true);
    this.#port.ref();
  }

  unref() {
    this.#setRef(false);
    this.#port.unref();
  }
}

module.exports = { Worker, SHARE_ENV, environmentData };
