// Records how long Chromium's main thread works on each step of each journey.
//
//   node record.mjs FOLDER CPU [NAME...]
//
// FOLDER comes from `prepare`. CPU is how slow this machine is, and the times are divided by it. Run it on a quiet
// machine. It rewrites the named journeys of recorded.json, or all.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { play } from '../play.mjs';
import { LOAD, STEP, journeys, launch, read, serve } from './harness.mjs';

const RUNS = 3;

const [folder, cpu, ...names] = process.argv.slice(2);
const recorded = read('recorded.json');

const site = await serve();
const browser = await launch(folder, site);

/** Returns the main thread's work so far, in ms. Chromium's counters cost less than a trace, which slows a page. */
async function work(cdp) {
  const { metrics } = await cdp.send('Performance.getMetrics');
  const ms = Object.fromEntries(metrics.map(({ name, value }) => [name, value * 1000]));
  const parts = [ms.ScriptDuration + ms.V8CompileDuration, ms.RecalcStyleDuration, ms.LayoutDuration];
  return [...parts, ms.TaskOtherDuration];
}

/** Returns the work of the load and of each action, and what the page then shows. Each run has a new process. */
async function run({ page, input }) {
  const context = await browser.createBrowserContext();
  const tab = await context.newPage();
  const cdp = await tab.createCDPSession();
  await cdp.send('Performance.enable');
  await tab.goto(`http://${site.host}/${page}`);
  await sleep(LOAD - STEP);
  const steps = [];
  let before = [0, 0, 0, 0];
  const note = async (moment) => {
    const now = await work(cdp);
    if (moment === 'aim') steps.push(now.map((ms, part) => ms - before[part]));
    before = now;
  };
  await play(tab, [...input, 'mark'].map((action) => `+${STEP}ms ${action}`), note);
  const elements = await tab.evaluate(() => document.querySelectorAll('*').length);
  await context.close();
  return { steps, elements };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

for (const name of names.length ? names : Object.keys(journeys)) {
  site.root = path.resolve(folder, journeys[name].root);
  const runs = [];
  for (let i = 0; i < RUNS; i++) runs.push(await run(journeys[name]));
  const typical = (step, part) => Number((median(runs.map(({ steps }) => steps[step][part])) / cpu).toFixed(2));
  const steps = runs[0].steps.map((parts, step) => parts.map((_, part) => typical(step, part)));
  recorded[name] = { elements: runs[0].elements, steps };
  console.log(name, JSON.stringify(recorded[name]));
  const lines = Object.entries(recorded).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  fs.writeFileSync(new URL('recorded.json', import.meta.url), `{\n${lines.join(',\n')}\n}\n`);
}
await browser.close();
process.exit();
