// Records what Chromium shows to the scripts of a window and of a dedicated worker.
//
//   node record.mjs > internal/js/surface/chromium.tsv
//
// Run it from a folder in which puppeteer-core is installed. The browser is $CHROMIUM, or `chromium` on PATH.
// internal/js/surface describes the format.
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';

/**
 * Runs in the browser, before anything else has touched the global object.
 * @returns {Promise<[path: string, kind: string, detail: string][]>}
 */
async function walk() {
  const nameOf = (object) => Object.getPrototypeOf(object)?.constructor?.name ?? '';
  const isObject = (value) => Object(value) === value;
  const read = (object, key) => {
    try {
      const value = object[key];
      if (value instanceof Promise) value.catch(() => {});
      return value;
    } catch {
      return undefined;
    }
  };

  // An attribute's type shows only on an instance, so objects are gathered from the global one and a few others.
  const samples = [globalThis];
  if (globalThis.document) {
    const tags = 'div a img input select textarea form video canvas iframe script link style table template';
    const elements = tags.split(' ').map((tag) => document.createElement(tag));
    samples.push(...elements, document.createElementNS('http://www.w3.org/2000/svg', 'svg'));
  }
  const seen = new Set();
  const types = new Map();
  for (const sample of samples) {
    for (let holder = sample; holder && holder !== Object.prototype; holder = Object.getPrototypeOf(holder)) {
      for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
        const value = get && read(sample, key);
        if (!isObject(value) || !value[Symbol.toStringTag] || value instanceof Promise) continue;
        types.set(get, nameOf(value));
        if (!seen.has(nameOf(value))) samples.push(value);
        seen.add(nameOf(value));
      }
    }
  }

  const rows = [];
  const members = (prefix, holder, skipped) => {
    for (const [key, property] of Object.entries(Object.getOwnPropertyDescriptors(holder))) {
      if (!skipped.includes(key)) describe(prefix + key, key, property, prefix.includes('.prototype'));
    }
  };
  const describe = (path, key, { value, get, set, writable }, isInherited) => {
    if (get) {
      rows.push([path, set ? 'attribute' : 'readonly', types.get(get) ?? '']);
    } else if (typeof value === 'function' && value.prototype && value.prototype.constructor.name !== key) {
      rows.push([path, 'alias', value.prototype.constructor.name]);
    } else if (typeof value === 'function' && value.prototype && !isInherited) {
      const parent = Object.getPrototypeOf(value).name;
      rows.push([path, 'interface', parent]);
      members(`${path}.`, value, ['length', 'name', 'prototype', 'arguments', 'caller']);
      members(`${path}.prototype.`, value.prototype, ['constructor']);
    } else if (typeof value === 'function') {
      rows.push([path, 'operation', '']);
      if (!isInherited) members(`${path}.`, value, ['length', 'name', 'arguments', 'caller']);
    } else if (isObject(value) && value !== globalThis && !isInherited) {
      rows.push([path, 'namespace', '']);
      members(`${path}.`, value, []);
    } else {
      rows.push([path, writable ? 'attribute' : 'constant', '']);
    }
  };
  members('', globalThis, []);
  describe('TypedArray', 'TypedArray', { value: Object.getPrototypeOf(Int8Array) }, false);

  // These belong to each object, where Web IDL would have them on the prototype.
  if (globalThis.document) {
    members('Location.prototype.', location, ['valueOf']);
    members('Document.prototype.', document, []);
    members('CSSStyleDeclaration.prototype.', document.body.style, []);
  }
  members('Event.prototype.', new Event(''), []);
  return rows;
}

// Some interfaces need a secure context, which localhost is.
const server = createServer((request, response) => {
  const isWorker = request.url === '/worker.js';
  response.setHeader('content-type', isWorker ? 'text/javascript' : 'text/html');
  response.end(isWorker ? `(${walk})().then((rows) => postMessage(rows))` : '<!doctype html><body>');
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const browser = await createRequire(`${process.cwd()}/`)('puppeteer-core').launch({
  executablePath: process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim(),
  args: [
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    '--disable-background-networking',
    '--disable-component-update',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost',
  ],
});
try {
  const tab = await browser.newPage();
  await tab.goto(`http://localhost:${server.address().port}/`);
  const inWindow = await tab.evaluate(walk);
  const inWorker = await tab.evaluate(() => new Promise((resolve) => {
    new Worker('/worker.js').onmessage = (event) => resolve(event.data);
  }));

  const lines = new Map();
  for (const [path, kind, detail] of inWorker) lines.set(path, [path, 'worker', kind, detail]);
  for (const [path, kind, detail] of inWindow) lines.set(path, [path, lines.has(path) ? 'both' : 'window', kind, detail]);
  console.log(`# ${await browser.version()}, recorded by tools/surface/record.mjs. DO NOT EDIT.`);
  for (const path of [...lines.keys()].sort()) console.log(lines.get(path).join('\t').trimEnd());
} finally {
  await browser.close();
  server.close();
}
