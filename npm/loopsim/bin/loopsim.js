#!/usr/bin/env node
import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import { binaryPath } from '../lib/binary.js';

/** @param {unknown} error */
function fail(error) {
  console.error(`loopsim: ${error instanceof Error ? error.message : error}`);
  process.exit(2);
}

try {
  const child = spawn(binaryPath(), process.argv.slice(2), { stdio: 'inherit' });
  process.on('SIGINT', () => {}); // the terminal sends it to the child too, which ends in its own way
  process.on('SIGTERM', () => child.kill());
  child.on('error', fail);
  child.on('exit', (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
} catch (error) {
  fail(error);
}
