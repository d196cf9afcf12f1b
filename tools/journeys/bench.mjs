// Times each journey as a whole process of `loopsim jank`, and as one run in a newly started Chromium, with its pauses.
//
//   node bench.mjs LOOPSIM FOLDER [NAME...]
//
// FOLDER comes from `prepare`. Both wait LOAD for the page, and STEP after each action, as record.mjs does.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { play } from '../play.mjs';
import { LOAD, STEP, journeys, launch, serve } from './harness.mjs';

const [loopsim, folder, ...names] = process.argv.slice(2);
const site = await serve();

/** Returns how long some steps take, in ms. */
async function time(steps) {
  const start = performance.now();
  await steps();
  return performance.now() - start;
}

async function inChromium({ page, input }) {
  const browser = await launch(folder, site);
  const tab = await browser.newPage();
  await tab.goto(`http://${site.host}/${page}`);
  await sleep(LOAD - STEP);
  await play(tab, [...input, 'mark'].map((action) => `+${STEP}ms ${action}`));
  await browser.close();
}

function inModel({ page, input }) {
  const keys = input.filter((action) => action.startsWith('type')).map((action) => action.split(' ').at(-1)).join('');
  const actions = input.flatMap((action, i) => ['--input', `${i ? `+${STEP}` : LOAD}ms ${action}`]);
  const flags = ['--root', site.root, '--for', `${LOAD + STEP * input.length + 80 * keys.length}ms`, ...actions];
  const run = spawnSync(loopsim, ['jank', path.join(site.root, page), ...flags], { encoding: 'utf8' });
  if (run.status !== 0) throw new Error(`${page}: ${run.stdout}${run.stderr}`);
}

const ratios = [];
console.log('| Journey | loopsim | Chromium | Times as fast |\n| --- | --: | --: | --: |');
for (const name of names.length ? names : Object.keys(journeys)) {
  site.root = fs.realpathSync(path.resolve(folder, journeys[name].root));
  const real = await time(() => inChromium(journeys[name]));
  const own = await time(() => inModel(journeys[name]));
  ratios.push(real / own);
  console.log(`| ${name} | ${own.toFixed(0)} ms | ${real.toFixed(0)} ms | ${(real / own).toFixed(1)} |`);
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`\nGeometric mean ${mean.toFixed(1)}. ${ratios.filter((ratio) => ratio >= 15).length} of ${ratios.length} reach 15.`);
process.exit();
