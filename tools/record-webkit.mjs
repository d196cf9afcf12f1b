// Records what WebKitGTK prints for pages that end with console.log('done'), as "webkit" in NAME.json beside each.
//
//   xvfb-run -a node record-webkit.mjs [--runs N] PAGE.html...
//
// It needs WebKitWebDriver, from Debian's webkit2gtk-driver. WebDriver has no console, so the page is served with a
// first script that keeps its lines and removes itself. Input is click, type and press Enter.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { milliseconds } from './play.mjs';

const TIMEOUT = 8000;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.css': 'text/css' };
const KEYS = { Enter: '\uE007' };
const { values: options, positionals: pages } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '5' } },
});

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

// It is one line, so that the page's keep their numbers.
const LISTENER = `<script>{
  const lines = [], send = fetch.bind(window);
  Object.defineProperty(console, 'lines', { value: lines });
  console.log = (...values) => {
    if (lines.at(-1) === 'done') return;
    lines.push(values.map(String).join(' '));
    if (lines.at(-1) === 'done') send('/done', { method: 'POST' });
  };
  document.currentScript.remove();
}</script>`.replaceAll('\n', '');

let current; // the page that is being recorded
let onDone;
const host = await listen(http.createServer((request, response) => {
  if (!request.url.startsWith('/')) return response.writeHead(403).end(); // as the browser's proxy, it refuses all
  if (request.method === 'POST' && request.url === '/done') return response.end(onDone);
  const file = path.join(path.dirname(current), path.posix.normalize(request.url.split('?')[0]));
  fs.readFile(file, (error, body) => {
    if (error) return response.writeHead(404).end();
    const type = `${TYPES[path.extname(file)] ?? 'text/plain'}; charset=utf-8`;
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' });
    const isPage = file === current && request.headers['sec-fetch-dest'] === 'document';
    response.end(isPage ? String(body).replace(/^(<!doctype html>)?/i, `$&${LISTENER}`) : body);
  });
}));

const vacated = http.createServer();
const driverHost = await listen(vacated);
await once(vacated.close(), 'close');
const driver = spawn('WebKitWebDriver', [`--port=${driverHost.split(':')[1]}`], {
  stdio: 'ignore',
  env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' }, // with no GPU, compositing would starve the frames
});
process.on('exit', () => driver.kill());

async function command(method, route, body) {
  const response = await fetch(`http://${driverHost}${route}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${route}: ${value.error}: ${value.message}`);
  return value;
}

async function openSession() {
  for (let tries = 0; tries < 100 && !await command('GET', '/status').catch(() => null); tries++) await sleep(100);
  const { sessionId, capabilities } = await command('POST', '/session', { capabilities: { alwaysMatch: {
    proxy: { proxyType: 'manual', httpProxy: host, sslProxy: host, noProxy: ['127.0.0.1'] },
  } } });
  console.log(capabilities.browserName, capabilities.browserVersion);
  return `/session/${sessionId}`;
}

const session = await openSession();
const post = (route, body) => command('POST', session + route, body);
const evaluate = (script, ...args) => post('/execute/sync', { script, args });
const act = (type, actions) => post('/actions', { actions: [{ type, id: type, actions }] });
const press = (keys) => act('key', keys.flatMap((value) => [{ type: 'keyDown', value }, { type: 'keyUp', value }]));

async function perform(entry, start) {
  const [time, action, target, ...words] = entry.split(' ');
  // Finding the target needs the page's main thread, so it is done early: a click must reach a busy page on time.
  const box = action === 'click' &&
    await evaluate('return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()', target);
  await sleep(Math.max(0, start + milliseconds(time) - performance.now()));
  if (action === 'press') return press([KEYS[target] ?? target]);
  if (action === 'type') {
    await evaluate('document.querySelector(arguments[0]).focus()', target);
    return press([...words.join(' ')]);
  }
  const centre = { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
  return act('pointer', [
    { type: 'pointerMove', duration: 0, ...centre },
    { type: 'pointerDown', button: 0 },
    { type: 'pointerUp', button: 0 },
  ]);
}

let navigations = 0; // a distinct query makes each run a navigation, never a reload
async function run(page, input) {
  const done = new Promise((resolve) => (onDone = resolve));
  const start = performance.now();
  await post('/url', { url: `http://${host}/${path.basename(page)}?${++navigations}` });
  for (const entry of input) await perform(entry, start);
  await Promise.race([done, sleep(TIMEOUT, null, { ref: false })]);
  return evaluate('return console.lines');
}

try {
  for (const page of pages) {
    current = path.resolve(page);
    const file = page.replace(/\.html$/, '.json');
    const record = fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
    const seen = new Map();
    for (let i = 0; i < Number(options.runs); i++) {
      const lines = await run(page, record.input ?? []);
      const key = JSON.stringify(lines);
      seen.set(key, { runs: (seen.get(key)?.runs ?? 0) + 1, lines });
      if (lines.at(-1) !== 'done') break;
    }
    const outputs = [...seen.values()].sort((a, b) => b.runs - a.runs);
    const ended = outputs.every((output) => output.lines.at(-1) === 'done');
    console.log(path.basename(page), outputs.map((output) => output.runs).join('/'), ended ? '' : 'NEVER DONE');
    record.observed = { ...record.observed, webkit: outputs };
    fs.writeFileSync(file, JSON.stringify(record, null, 2) + '\n');
  }
} finally {
  await command('DELETE', session);
}
process.exit();
