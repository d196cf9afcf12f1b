// Records in Chromium the cases that need more than a plain file server and clicks: mocks, feeds, WebSockets,
// clean URLs and the rest of input.
//
//   node record.mjs RECORD.json...
//
// A record stands beside its page, NAME.html, or its built app, NAME/. Run this where puppeteer-core and ws are
// installed. The server listens on loopback, and knows as much of the rules of --mock as the records use.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { milliseconds, play as playInput, unquote } from './play.mjs';

const require = createRequire(process.cwd() + '/');
const RUNS = 3;
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.json': 'application/json', '.css': 'text/css' };
const isFile = (name) => fs.statSync(name, { throwIfNoEntry: false })?.isFile();

let root;
let mocks;

function parseMock(rule) {
  const brackets = (text) => [...text.matchAll(/\[([\w-]+): (.*?)\]/g)].map((match) => match.slice(1));
  const [, method, url, conditions, answer] = /^(?:([A-Z]+) )?\*?(\S+?)((?: \[.*?\])*)=(.*)$/.exec(rule);
  const [file] = /^\S+\.\w+/.exec(answer) ?? [];
  const [status] = /(?<=^| )\d{3}(?= |$)/.exec(answer) ?? [200];
  const [delay] = /\b\d+m?s\b/.exec(answer) ?? ['0s'];
  const content = file ? fs.readFileSync(path.join(root, file)) : '';
  const headers = brackets(answer);
  return { method, url, conditions: brackets(conditions), headers, status: Number(status), delay, file, content };
}

const findMock = (request, body) => mocks.find(({ method = request.method, url, conditions }) =>
  method === request.method && url === request.url.split('?')[0] &&
  conditions.every(([part, text]) => (part === 'body' ? body : request.headers[part])?.includes(text)));

/** Plays a feed that has no blocks, and only times with a "+". */
async function play(feed, heard, peer) {
  for (const line of String(feed).split('\n').filter((line) => line && !line.startsWith('#'))) {
    const [, time, verb, written = ''] = /^(?:\+(\S+) +)?(\w+)(?: (.*))?$/.exec(line);
    const rest = unquote(written).replace('${message}', heard);
    const [, word, others] = /^(\S*) ?(.*)$/s.exec(rest);
    if (time) await sleep(milliseconds(time));
    await {
      send: () => peer.send(rest),
      line: () => peer.send(`${rest}\n`),
      data: () => peer.send(`data: ${rest}\n\n`),
      event: () => peer.send(`event: ${word}\ndata: ${others}\n\n`),
      binary: () => peer.send(Buffer.from(rest, 'base64')),
      close: () => peer.close(Number(word || 1000), others),
      fail: () => peer.terminate(),
      wait: async () => (heard = await peer.next()),
    }[verb]();
  }
}

const server = http.createServer(async (request, response) => {
  if (!request.url.startsWith('/')) return response.writeHead(403).end(); // as Chromium's proxy, it refuses all
  const body = Buffer.concat(await request.toArray()).toString();
  const mock = findMock(request, body);
  if (!mock) {
    const name = path.join(root, path.posix.normalize(request.url.split('?')[0]));
    const file = [name, `${name}.html`, `${name}/index.html`].find(isFile);
    response.writeHead(file ? 200 : 404, { 'content-type': TYPES[path.extname(file ?? '')] ?? 'text/plain' });
    return response.end(file && fs.readFileSync(file));
  }
  await sleep(milliseconds(mock.delay));
  response.statusCode = mock.status;
  const type = /\b(data|event) /.test(mock.content) ? 'text/event-stream' : 'text/plain';
  if (mock.file) response.setHeader('content-type', type);
  for (const [name, value] of mock.headers) response.setHeader(name, value);
  if (!mock.file?.endsWith('.feed')) return response.end(mock.content);
  response.setHeader('x-content-type-options', 'nosniff').flushHeaders(); // or Chromium holds the first chunks back
  await play(mock.content, body, {
    send: (data) => response.write(data),
    close: () => response.end(),
    terminate: () => response.destroy(),
  });
  if (request.headers.accept !== 'text/event-stream') response.end();
});

const verifyClient = ({ req }) => Boolean(findMock(req, ''));
new (require('ws').WebSocketServer)({ server, verifyClient }).on('connection', (socket, request) => {
  const unread = [];
  socket.on('message', (data) => unread.push(String(data)));
  socket.next = async () => (unread.length || await once(socket, 'message')) && unread.shift();
  play(findMock(request, '').content, '', socket);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const host = `127.0.0.1:${server.address().port}`;

async function run(browser, url, input) {
  const context = await browser.createBrowserContext();
  await context.overridePermissions(url, ['clipboard-read', 'clipboard-sanitized-write']);
  const tab = await context.newPage();
  const lines = [];
  tab.on('pageerror', console.error);
  const done = new Promise((resolve) => tab.on('console', (message) => {
    if (message.type() === 'log' && lines.at(-1) !== 'done') lines.push(...message.text().split('\n'));
    if (lines.at(-1) === 'done') resolve();
  }));
  await tab.goto(url);
  await playInput(tab, input);
  await Promise.race([done, sleep(20_000, null, { ref: false })]);
  await context.close();
  return lines;
}

const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const browser = await require('puppeteer-core').launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: [...asRoot, '--disable-gpu', '--disable-background-networking', `--proxy-server=${host}`],
  networkEnabled: false,
});
for (const file of process.argv.slice(2)) {
  const record = JSON.parse(fs.readFileSync(file, 'utf8'));
  const stem = file.replace(/\.json$/, '');
  const page = isFile(`${stem}.html`) ? `${path.basename(stem)}.html` : '';
  root = page ? path.dirname(file) : stem;
  mocks = (record.mocks ?? []).map(parseMock);
  const outputs = [];
  for (let i = 0; i < RUNS; i++) outputs.push(await run(browser, `http://${host}/${page}`, record.input ?? []));
  const texts = outputs.map((output) => JSON.stringify(output));
  const kinds = [...new Set(texts)].map((text) => outputs.filter((_, i) => texts[i] === text));
  kinds.sort((a, b) => b.length - a.length);
  record.observed = { chromium: kinds.map((same) => ({ runs: same.length, lines: same[0] })) };
  fs.writeFileSync(file, JSON.stringify(record, null, 2) + '\n');
}
await browser.close();
process.exit();
