// Writes small random pages that mix every task source. Each logs its callbacks in the order that they run.
//
//   node tools/random-pages.mjs FOLDER [COUNT] [FIRST_SEED]
//
// Record them in real browsers, and give the folder to compare-orders.mjs.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { random } from './random.mjs';

const [folder, count = '300', firstSeed = '0'] = process.argv.slice(2);

const GIF = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';

/**
 * Ways to be called back. In each, F is the callback, N a number of its own and T a timeout.
 * @type {Record<string, string>}
 */
const SOURCES = {
  timer: 'setTimeout(F, T)',
  interval: '{ const i = setInterval(() => { clearInterval(i); F(); }, T); }',
  frame: 'requestAnimationFrame(F)',
  idle: 'requestIdleCallback(F, { timeout: 200 })',
  message: 'addEventListener("message", (e) => e.data === N && F()); postMessage(N, "*")',
  port: '{ const c = new MessageChannel(); kept.push(c); c.port1.onmessage = F; c.port2.postMessage(0); }',
  broadcast: '{ const c = new BroadcastChannel("cN"); kept.push(c); c.onmessage = F; new BroadcastChannel("cN").postMessage(0); }',
  posted: 'scheduler.postTask(F, { priority: PRIORITY })',
  fetch: 'fetch("data.json?N").then(F)',
  body: 'fetch("data.json?N").then((r) => r.json()).then(F)',
  dataURL: 'fetch("data:,N").then(F)',
  response: 'new Response("N").text().then(F)',
  xhr: '{ const x = new XMLHttpRequest(); x.onload = F; x.open("GET", "data.json?N"); x.send(); }',
  blob: 'new Blob(["N"]).text().then(F)',
  reader: '{ const r = new FileReader(); r.onload = F; r.readAsText(new Blob(["N"])); }',
  script: 'document.head.append(Object.assign(document.createElement("script"), { src: "empty.js?N", onload: F }))',
  sheet: 'document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "empty.css?N", onload: F }))',
  module: 'import("./empty.js?N").then(F)',
  image: `Object.assign(new Image(), { onload: F, src: "${GIF}#N" + location.search })`,
  decode: `Object.assign(new Image(), { src: "${GIF}#N" + location.search }).decode().then(F)`,
  iframe: 'add("iframe", { srcdoc: "N", onload: F })',
  worker: '{ const w = new Worker("echo.js"); w.onmessage = () => { w.terminate(); F(); }; }',
  database: '{ const r = indexedDB.open("dN" + location.search); r.onsuccess = () => { r.result.close(); F(); }; }',
  lock: 'navigator.locks.request("lN", F)',
  estimate: 'navigator.storage.estimate().then(F)',
  digest: 'crypto.subtle.digest("SHA-256", new Uint8Array(N)).then(F)',
  toggle: 'add("details", { ontoggle: F }).open = true',
  rejection: 'addEventListener("unhandledrejection", (e) => e.reason === N && (e.preventDefault(), F())); Promise.reject(N)',
  abort: 'kept.push(Object.assign(AbortSignal.timeout(T), { onabort: F }))',
  intersection: '{ const o = new IntersectionObserver(() => { o.disconnect(); F(); }); o.observe(add("p")); }',
  resize: '{ const o = new ResizeObserver(() => { o.disconnect(); F(); }); o.observe(add("p", { textContent: "N" })); }',
  performance: '{ const o = new PerformanceObserver(() => { o.disconnect(); F(); }); o.observe({ type: "mark" }); performance.mark("N"); }',
  animation: 'add("p").animate({ opacity: [0, 1] }, T + 1).onfinish = F',
  font: 'new FontFace("fN", "url(missing.woff2?N)").load().catch(F)',
  gzip: 'new Response(new Blob(["N"]).stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer().then(F)',
  // A page has one history, so it uses at most one of these.
  hash: 'addEventListener("hashchange", F, { once: true }); location.hash = "N"',
  back: 'addEventListener("popstate", F, { once: true }); history.pushState(N, ""); history.back()',
};
const NAMES = [...Object.keys(SOURCES), 'timer', 'timer', 'timer', 'timer', 'frame', 'port'];

/** @param {number} seed @returns {string} */
function page(seed) {
  const { below, pick } = random(seed);
  const total = 3 + below(3);
  let made = 0;
  let names = NAMES;
  const work = () => pick(['', '', '', '', `spin(${pick([1, 3, 8])});`, `sum(${pick([1e4, 1e5])});`]);
  /** @returns {string} */
  function start() {
    const name = pick(names);
    if (name === 'hash' || name === 'back') names = names.filter((n) => n !== 'hash' && n !== 'back');
    const number = ++made;
    const statement = SOURCES[name]
      .replace(/(?<![A-Za-z])T\b/g, String(pick([0, 0, 1, 2, 5, 10, 20])))
      .replace(/(?<=\b[a-z]?)N\b/g, String(number))
      .replace('PRIORITY', pick(['"user-blocking"', '"user-visible"', '"background"']));
    const inner = made < total && below(3) === 0 ? work() + start() : '';
    return `{ const F = () => { log("${name} ${number}"); ${inner} }; ${statement}; }\n`;
  }
  let body = '';
  while (made < total) body += start() + work();
  return `<!doctype html>
<body><script>
const lines = [], kept = [];
const log = (line) => { if (lines.push(line) === ${total}) [...lines, "done"].forEach((l) => console.log(l)); };
const add = (name, members) => document.body.appendChild(Object.assign(document.createElement(name), members));
const spin = (ms) => { for (const end = performance.now() + ms; performance.now() < end;); };
const sum = (n) => { let s = 0; for (let i = 0; i < n; i++) s += i % 7; kept.push(s); };
const main = () => {
${body}};
${pick(['main();', 'onload = () => setTimeout(main, 100);'])}
</script>
`;
}

mkdirSync(folder, { recursive: true });
for (const [name, text] of [['data.json', '{}'], ['empty.js', ''], ['empty.css', ''], ['echo.js', 'postMessage(0);']]) {
  writeFileSync(join(folder, name), `${text}\n`);
}
for (let seed = +firstSeed; seed < +firstSeed + +count; seed++) writeFileSync(join(folder, `${seed}.html`), page(seed));
