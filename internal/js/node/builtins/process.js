// https://nodejs.org/api/process.html
'use strict';

const EventEmitter = require('./events');
const { checkInteger, checkType, invalidType, outOfRange } = require('./_errors');
const { defineLazily } = require('./_lazy');

/** @typedef {Error & {code?: string, detail?: string}} Warning */

/**
 * https://nodejs.org/api/process.html#processemitwarningwarning-options
 * @param {string | Warning} warning
 * @param {string | Function | {type?: string, code?: string, detail?: string}} [options] or only the type
 * @param {string | Function} [givenCode]
 */
function emitWarning(warning, options, givenCode) {
  const given = typeof options === 'object' ? options ?? {} : { type: options, code: givenCode, detail: undefined };
  const [type, code] = [given.type, given.code].map((value) => typeof value === 'function' ? undefined : value);
  checkType(type ?? '', 'type', 'string');
  checkType(code ?? '', 'code', 'string');
  if (typeof warning !== 'string' && !(warning instanceof Error)) {
    throw invalidType('warning', 'of type string or an instance of Error', warning);
  }
  /** @type {Warning} */
  const error = typeof warning === 'string' ? new Error(warning) : warning;
  if (error !== warning) {
    error.name = type || 'Warning';
    if (code !== undefined) error.code = code;
    if (typeof given.detail === 'string') error.detail = given.detail;
  }
  const isDeprecation = error.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  const fatal = isDeprecation && process.throwDeprecation;
  host.nextTick(() => {
    if (fatal) throw error;
    process.emit('warning', error);
  });
}

/** @param {Warning} warning */
function printWarning(warning) {
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = warning.detail ? `\n${warning.detail}` : '';
  host.write(1, `(node:1) ${code}${warning}${detail}\n`);
}

/** @param {[number, number]} since @returns {[number, number]} seconds and nanoseconds */
function hrtime(since = [0, 0]) {
  if (!Array.isArray(since)) throw invalidType('time', 'an instance of Array', since);
  if (since.length !== 2) throw outOfRange('time', '2', /** @type {number[]} */ (since).length);
  const elapsed = host.now() - since[0] * 1e9 - since[1];
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(host.now());

/** @param {{user: number, system: number}} since */
function cpuUsage(since = { user: 0, system: 0 }) {
  const { idle } = Object(require('./perf_hooks').performance).eventLoopUtilization();
  return { user: Math.round(host.now() / 1000 - idle * 1000) - since.user, system: 0 - since.system };
}

/** A program may well log these, so it gets those of an idle process. */
function memoryUsage() {
  host.gap('process.memoryUsage', 'loopsim does not model the use of memory, and reports fixed figures');
  return { rss: 40 * 2 ** 20, heapTotal: 6 * 2 ** 20, heapUsed: 4 * 2 ** 20, external: 2 ** 20, arrayBuffers: 2 ** 14 };
}
memoryUsage.rss = () => memoryUsage().rss;

/**
 * Makes a variable whose value is always a string.
 * @param {object} _
 * @param {string} name
 * @param {unknown} first
 * @param {object} owner
 */
function addVariable(_, name, first, owner) {
  let text = `${first}`;
  const set = (/** @type {unknown} */ value) => text = `${value}`;
  return Reflect.defineProperty(owner, name, { get: () => text, set, enumerable: true, configurable: true });
}

/** @type {object} Its prototype is the proxy, since a proxy itself could not be sent to a worker. */
const env = Object.create(new Proxy({ [Symbol.for('nodejs.util.inspect.custom')]: () => ({ ...env }) }, {
  set: addVariable,
}));

function loadEnvFile(path = '.env') {
  const variables = require('./util').parseEnv(require('./fs').readFileSync(path, 'utf8'));
  Object.assign(process.env, { ...variables, ...process.env });
}

/** @param {'ref' | 'unref'} name @returns {(handle: any) => void} */
const forwarding = (name) => (handle) => void (handle?.[Symbol.for(`nodejs.${name}`)] ?? handle?.[name])?.call(handle);

const versions = host.old
  ? { node: '10.22.0', v8: '6.8.275.32-node.56', uv: '1.34.2', modules: '64', napi: '6' }
  : { node: '24.16.0', v8: '13.6.233.17-node.49', uv: '1.52.1', modules: '137', napi: '10' };
const user = () => 1000;

/** @type {number | undefined} */
let exitCode;

/** @type {InstanceType<typeof EventEmitter> & Record<string, any>} */
const process = Object.assign(new (class process extends EventEmitter {})(), {
  title: 'node', argv: ['/usr/bin/node', host.main], argv0: 'node', execPath: '/usr/bin/node', execArgv: [], env,
  pid: 1, ppid: 0, platform: 'linux', arch: 'x64', debugPort: 9229, domain: null,
  version: `v${versions.node}`, versions, release: { name: 'node' },
  config: { target_defaults: {}, variables: {} },
  features: { debug: false, uv: true, ipv6: true, ...!host.old && { require_module: true, typescript: 'strip' } },
  // Packages ask this to find out what Node can do, so it has no flag of what is not modelled.
  allowedNodeEnvironmentFlags: new Set(),
  emitWarning, hrtime, cpuUsage, memoryUsage,
  nextTick: host.nextTick,
  cwd: () => '/',
  uptime: () => host.now() / 1e9,
  getuid: user, geteuid: user, getgid: user, getegid: user, getgroups: () => [user()],
  hasUncaughtExceptionCaptureCallback: () => false,
  /** Printers such as chai's try this one as they load. @param {string} name */
  binding: (name) => name === 'util' ? { ...require('./util/types') } : host.notModelled('process.binding'),
  /** @param {number | string} [mask] */
  umask: (mask) => mask === undefined || mask === 0o22 ? 0o22 : host.notModelled('a change of process.umask'),
  /** @param {number} pid @param {string | number} [signal] */
  kill: (pid, signal) => require('./_signals').kill(pid, signal),
  /** @param {number | string} [code] */
  exit(code) {
    if (code !== undefined) process.exitCode = code;
    host.exit(exitCode ?? 0);
  },
  ...!host.old && { loadEnvFile, ref: forwarding('ref'), unref: forwarding('unref'), constrainedMemory: () => 0 },
});
defineLazily(process, {
  stdin: () => require('./_stdio').input(),
  stdout: () => require('./_stdio').output(0),
  stderr: () => require('./_stdio').output(1),
});
Object.defineProperty(process, 'exitCode', {
  enumerable: true,
  get: () => exitCode,
  set(code) {
    const number = typeof code === 'string' && code && !Number.isNaN(Number(code)) ? Number(code) : code ?? undefined;
    if (number !== undefined && !host.old) checkInteger(number, 'code', Number.MIN_SAFE_INTEGER);
    exitCode = number;
    host.setExitCode(number);
  },
});
Object.defineProperty(process, Symbol.toStringTag, { value: 'process' });
process.on('warning', printWarning);
host.adopt(process);

module.exports = process;
