// Times whole processes of loopsim and of its peers, turn by turn, and prints a table of medians.
//
//   node bench.mjs LOOPSIM PAGE.html...
//
// Run it from a folder in which the package.json beside this file has been installed. jsdom needs Node 24.
import { spawnSync } from 'node:child_process';
import { parse } from 'node:path';
import { fileURLToPath } from 'node:url';

const [loopsim, ...pages] = process.argv.slice(2);
const runPeer = fileURLToPath(new URL('run-peer.mjs', import.meta.url));
const ROUNDS = 7, PATIENCE_MS = 15_000;

/** @param {string[]} command @returns {number} milliseconds, or Infinity if the page never printed "done" */
function time([program, ...args]) {
  const start = performance.now(), { stdout } = spawnSync(program, args, { encoding: 'utf8', timeout: PATIENCE_MS, killSignal: 'SIGKILL' });
  return /^done$/m.test(stdout) ? performance.now() - start : Infinity;
}

console.log('| Page | loopsim | jsdom | happy-dom | Times as fast as the faster peer |\n| --- | --: | --: | --: | --: |');
for (const page of pages) {
  const commands = [[loopsim, 'run', page], ...['jsdom', 'happy-dom'].map((peer) => [process.execPath, runPeer, peer, page])];
  /** @type {number[][]} */
  const times = commands.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    commands.forEach((command, i) => times[i].push(times[i][0] === Infinity ? Infinity : time(command)));
  }
  const [own, ...peers] = times.map((all) => all.sort((a, b) => a - b)[ROUNDS >> 1]);
  const cells = [own, ...peers].map((ms) => ms === Infinity ? 'does not end' : `${ms.toFixed(ms < 100 ? 1 : 0)} ms`);
  console.log(`| ${parse(page).name} | ${cells.join(' | ')} | ${(Math.min(...peers) / own).toFixed(2).replace('Infinity', '')} |`);
}
