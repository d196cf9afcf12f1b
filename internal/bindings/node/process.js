// https://nodejs.org/api/process.html
'use strict';

const EventEmitter = require('events');

/** @param {0 | 1} number @returns {object} the part of a stream that scripts print with */
const stream = (number) => Object.assign(new EventEmitter(), {
  isTTY: false,
  write(data, ...rest) {
    host.write(number, data);
    if (typeof rest.at(-1) === 'function') host.nextTick(rest.at(-1));
    return true;
  },
});

/** @type {number | undefined} */
let exitCode;
const version = host.old ? '10.22.0' : '24.0.0';

const process = module.exports = Object.assign(new EventEmitter(), {
  argv: ['node', host.main], execArgv: [], env: {}, pid: 1, platform: 'linux', arch: 'x64',
  version: `v${version}`, versions: { node: version }, release: { name: 'node' },
  stdout: stream(0), stderr: stream(1),
  nextTick: host.nextTick,
  cwd: () => '/',
  uptime: () => host.now() / 1e9,
  exit: (code = exitCode ?? 0) => host.exit(exitCode = code),

  /** @param {[number, number]} [since] @returns {[number, number]} seconds and nanoseconds */
  hrtime(since = [0, 0]) {
    const elapsed = host.now() - since[0] * 1e9 - since[1];
    return [Math.floor(elapsed / 1e9), elapsed % 1e9];
  },

  /** @param {string | Error} warning @param {string | {type?: string}} [type] */
  emitWarning(warning, type) {
    if (typeof warning === 'string') warning = Object.assign(new Error(warning), { name: (typeof type === 'string' ? type : type?.type) ?? 'Warning' });
    host.nextTick(() => {
      host.write(1, `(node:1) ${warning}\n`);
      process.emit('warning', warning);
    });
  },
});
process.hrtime.bigint = () => BigInt(host.now());
Object.defineProperty(process, 'exitCode', { get: () => exitCode, set: (code) => host.setExitCode(exitCode = code), enumerable: true });
Object.defineProperty(process, Symbol.toStringTag, { value: 'process' });
host.adopt(process);
