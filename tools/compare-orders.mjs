// Checks that each recorded order of some pages is an outcome of `loopsim explore`, wherever that says it is complete.
//
//   node tools/compare-orders.mjs PROFILE FOLDER...
//
// A page's recording is NAME.json beside it. The command is $LOOPSIM, or `loopsim` on PATH; $FLAGS are added to it.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const [profile, ...folders] = process.argv.slice(2);
const engines = profile === 'spec' ? ['chromium', 'firefox'] : [profile];
const tally = { complete: 0, incomplete: 0, orders: 0, missed: 0, missedWhileComplete: 0 };

/** @typedef {{ lines: string[], runs?: number }} Output */

/** @param {string} record @returns {Output[]} */
function recorded(record) {
  const observed = existsSync(record) ? JSON.parse(readFileSync(record, 'utf8')).observed : {};
  return engines.flatMap((engine) => observed[engine] ?? []);
}

// The folders hold the same pages, each with recordings of its own.
for (const page of readdirSync(folders[0]).filter((name) => name.endsWith('.html'))) {
  const outputs = folders.flatMap((folder) => recorded(join(folder, page.replace(/html$/, 'json'))));
  const orders = new Set(outputs.filter((o) => o.lines.at(-1) === 'done').map((o) => o.lines.join(', ')));
  if (orders.size === 0) continue;
  const flags = ['--profile', profile, '--json', ...process.env.FLAGS?.split(' ') ?? []];
  const run = spawnSync(process.env.LOOPSIM ?? 'loopsim', ['explore', join(folders[0], page), ...flags], { encoding: 'utf8', maxBuffer: 1e9 });
  /** @type {{ complete: boolean, runs: number, outcomes: Output[] }} */
  const report = JSON.parse(run.stdout);
  const found = new Set(report.outcomes.map((o) => o.lines.join(', ')));
  const missed = [...orders].filter((order) => !found.has(order));
  tally[report.complete ? 'complete' : 'incomplete']++;
  tally.orders += orders.size;
  tally.missed += missed.length;
  if (report.complete) tally.missedWhileComplete += missed.length;
  for (const order of missed) console.log(`${page} (${report.complete ? 'complete' : 'incomplete'}, ${report.runs} runs) lacks: ${order}`);
}
console.log(profile, tally);
process.exitCode = tally.missedWhileComplete ? 1 : 0;
