// Records how long Chromium's main thread works on each step of each journey.
//
//   node record.mjs FOLDER CPU [NAME...]
//
// FOLDER comes from `prepare`. CPU is how slow this machine is, and the times are divided by it. Run it on a quiet
// machine. It rewrites the named journeys of recorded.json, or all.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { play } from '../play.mjs';

const RUNS = 3;
// How long the load and each action are watched, in ms. The fit waits as long.
const LOAD = 1200;
const STEP = 500;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

const [folder, cpu, ...names] = process.argv.slice(2);
const read = (name) => JSON.parse(fs.readFileSync(new URL(name, import.meta.url), 'utf8'));
const journeys = read('journeys.json');
const recorded = read('recorded.json');

let root;
const server = http.createServer((request, response) => {
  if (!request.url.startsWith('/')) return response.writeHead(403).end(); // as Chromium's proxy, it refuses all
  const file = path.join(root, path.posix.normalize(request.url.split('?')[0]).replace(/\/$/, '/index.html'));
  fs.readFile(file, (error, body) => {
    response.writeHead(error ? 404 : 200, { 'content-type': TYPES[path.extname(file)] ?? 'text/plain' }).end(body);
  });
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const host = `127.0.0.1:${server.address().port}`;
const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const browser = await createRequire(path.resolve(folder, 'build/apps') + '/')('puppeteer-core').launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: [...asRoot, '--disable-gpu', '--disable-background-networking', `--proxy-server=${host}`,
    '--disable-features=SpareRendererForSitePerProcess'],
  networkEnabled: false,
});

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
  await tab.goto(`http://${host}/${page}`);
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
  root = path.resolve(folder, journeys[name].root);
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
