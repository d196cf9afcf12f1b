import { execFile } from 'node:child_process';
import { binaryPath } from './binary.js';

/** @import { JankOptions, JankResult, Options, Report, RunResult } from './index.js' */

const USAGE = 2;
/** The flags that are named otherwise than their options. */
const FLAGS = new Map([['mocks', 'mock'], ['budgets', 'budget'], ['inputFile', 'input-file']]);

/**
 * @param {string[]} command
 * @param {string} page
 * @param {JankOptions} options
 * @returns {Promise<{ status: number, stdout: string, stderr: string }>}
 */
function call(command, page, { cwd, signal, flags = [], ...named }) {
  const args = Object.entries(named).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => `--${FLAGS.get(name) ?? name}=${value}`));
  return new Promise((resolve, reject) => {
    const all = [...command, ...args, ...flags, '--', page];
    execFile(binaryPath(), all, { cwd, signal, maxBuffer: Infinity }, (error, stdout, stderr) => {
      const status = error ? error.code : 0;
      if (typeof status !== 'number') reject(error);
      else if (status === USAGE && stderr.startsWith('loopsim:')) reject(new Error(stderr.trim()));
      else resolve({ status, stdout, stderr });
    });
  });
}

/**
 * @param {string} page
 * @param {Options} [options]
 * @returns {Promise<RunResult>}
 */
export async function run(page, options = {}) {
  const { status, stdout, stderr } = await call(['run'], page, options);
  return { status, lines: stdout.split('\n').slice(0, -1), stderr };
}

/**
 * @param {string} page
 * @param {JankOptions} [options]
 * @returns {Promise<JankResult>}
 */
export async function jank(page, options = {}) {
  const { status, stdout } = await call(['jank', '--json'], page, options);
  /** @type {Report} */
  const report = JSON.parse(stdout);
  return { ...report, passed: status === 0, failures: failuresOf(report) };
}

/** @param {Report} report */
function failuresOf({ errors, gaps, budgets = [] }) {
  const unmet = budgets.filter(({ result }) => result !== 'met');
  const doubts = unmet.some(({ result }) => result === 'inconclusive') ? gaps.filter((gap) => !gap.allowed) : [];
  return [
    ...errors.map(({ message }) => message),
    ...unmet.map(({ name, result, reason, value, limit }) =>
      `${name} is ${result}: ${reason ?? `${value} is over ${limit}`}`),
    ...doubts.map(({ name, message }) => `the gap ${name}: ${message}`),
  ];
}
