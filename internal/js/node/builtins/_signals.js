// The signals that a process sends to itself: https://nodejs.org/api/process.html#signal-events
'use strict';

const { coded, invalidType } = require('./_errors');
const process = require('./process');

/** @type {Record<string, number | undefined>} */
const numbers = require('./_linux').constants.signals;

const harmless = ['SIGCHLD', 'SIGCONT', 'SIGPIPE', 'SIGURG', 'SIGWINCH', 'SIGXFSZ'];

/** @param {number} pid @param {string | number} signal */
function kill(pid, signal = 'SIGTERM') {
  if (!Number.isInteger(Number(pid))) throw invalidType('pid', 'of type number', pid);
  const name = Object.keys(numbers).find((key) => key === signal || numbers[key] === signal);
  if (!name && signal !== 0) throw coded(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  if (Number(pid) !== process.pid) {
    throw Object.assign(new Error('kill ESRCH'), { errno: -3, code: 'ESRCH', syscall: 'kill' });
  }
  if (!name) return true;
  if (process.listenerCount(name) > 0) {
    host.defer('poll phase', name, () => process.emit(name, name, numbers[name]));
  } else if (!harmless.includes(name)) {
    // The process dies at once, with the status that a shell reports.
    process.removeAllListeners('exit');
    host.exit(128 + Number(numbers[name]));
  }
  return true;
}

module.exports = { kill };
