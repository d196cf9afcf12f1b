// https://nodejs.org/api/os.html. The machine is always the same: an idle Linux with four cores and 8 GiB.
'use strict';

const { checkInteger } = require('./_errors');

const cores = 4;
const memory = 8 * 2 ** 30;
const env = () => require('./process').env;

let priority = 0;

/** @type {Record<string, () => string | number>} */
const facts = {
  arch: () => 'x64',
  endianness: () => 'LE',
  freemem: () => memory / 2,
  homedir: () => env().HOME ?? '/home/user',
  hostname: () => 'localhost',
  platform: () => 'linux',
  release: () => '6.1.0',
  tmpdir: () => (env().TMPDIR || env().TMP || env().TEMP || '/tmp').replace(/(?<=.)\/$/, ''),
  totalmem: () => memory,
  type: () => 'Linux',
  uptime: () => 3600 + Math.floor(host.now() / 1e7) / 100,
  ...!host.old && { availableParallelism: () => cores, machine: () => 'x86_64', version: () => '#1 SMP' },
};
// Old code leaves out the call, as in `${os.tmpdir}/x`.
for (const fact of Object.values(facts)) Object.assign(fact, { [Symbol.toPrimitive]: () => fact() });

const loopback = { mac: '00:00:00:00:00:00', internal: true };

module.exports = {
  ...facts,
  EOL: '\n',
  ...!host.old && { devNull: '/dev/null' },
  constants: require('./_linux').constants,
  cpus: () => Array.from({ length: cores }, () => ({
    model: 'loopsim', speed: 3000, times: { user: 0, nice: 0, sys: 0, idle: Number(facts.uptime()) * 1000, irq: 0 },
  })),
  loadavg: () => [0, 0, 0],
  networkInterfaces: () => ({
    lo: [{ address: '127.0.0.1', netmask: '255.0.0.0', family: 'IPv4', ...loopback, cidr: '127.0.0.1/8' }],
  }),
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'user', homedir: '/home/user', shell: '/bin/sh' }),
  getPriority: () => priority,
  /** @param {number} pid @param {number} [value] */
  setPriority(pid, value = pid) {
    checkInteger(value, 'priority', -20, 19);
    priority = value;
  },
};
