// https://nodejs.org/api/process.html
'use strict';

const EventEmitter = require('./events');
const { checkType, invalidType } = require('./_errors');

/** @param {0 | 1} number @returns the part of a stream that scripts print with */
const stream = (number) => Object.assign(new EventEmitter(), {
  fd: number + 1,
  isTTY: false,
  /** @param {string | Uint8Array} data @param {unknown[]} rest */
  write(data, ...rest) {
    host.write(number, data);
    const done = rest.at(-1);
    if (typeof done === 'function') host.nextTick(done);
    return true;
  },
});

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
  host.nextTick(() => process.emit('warning', error));
}

/** @param {Warning} warning */
function printWarning(warning) {
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = warning.detail ? `\n${warning.detail}` : '';
  host.write(1, `(node:1) ${code}${warning}${detail}\n`);
}

/** @param {[number, number]} since @returns {[number, number]} seconds and nanoseconds */
function hrtime(since = [0, 0]) {
  const elapsed = host.now() - since[0] * 1e9 - since[1];
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(host.now());

/** @type {number | undefined} */
let exitCode;
const version = host.old ? '10.22.0' : '24.0.0';

const process = Object.assign(new EventEmitter(), {
  argv: ['node', host.main], execArgv: [], env: {}, pid: 1, platform: 'linux', arch: 'x64',
  version: `v${version}`, versions: { node: version }, release: { name: 'node' },
  stdout: stream(0), stderr: stream(1),
  emitWarning, hrtime,
  nextTick: host.nextTick,
  cwd: () => '/',
  uptime: () => host.now() / 1e9,
  exit(code = exitCode ?? 0) {
    exitCode = code;
    host.exit(code);
  },
});
Object.defineProperty(process, 'exitCode', {
  enumerable: true,
  get: () => exitCode,
  set(code) {
    exitCode = code;
    host.setExitCode(code);
  },
});
Object.defineProperty(process, Symbol.toStringTag, { value: 'process' });
process.on('warning', printWarning);
host.adopt(process);

module.exports = process;
