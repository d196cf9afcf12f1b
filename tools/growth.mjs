// Measures the processor time and the peak memory of each kind of job, at a usual size and at ten times that.
// It needs GNU time.
//
//     node tools/growth.mjs ./loopsim [SCALE [NAME...]]
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const [command, scale = '1', ...names] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'growth-'));
const font = new URL('../wpt/testdata/browser/support/fonts/inter.woff2', import.meta.url);
copyFileSync(font, join(folder, 'font.woff2'));

/** @template T @param {number} count @param {(i: number) => T} make */
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Writes a file, and returns its name. @param {string} name @param {unknown} content */
function file(name, content) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return name;
}

/** Returns the arguments that run a module to its end. @param {string} source */
const run = (source) => ['run', file('main.mjs', `${source}; console.log('done')`), '--for', '10h'];

const button = file('button.html', '<button id=b onclick="this.textContent++">0</button>');
const editor = 'document.body.contentEditable = true; document.body.focus();';
const nextTask = 'await new Promise((done) => setTimeout(done));';

/** @type {[string, number, (size: number) => string[]][]} what is counted, the usual size, and the arguments */
const jobs = [
  ['Frames with a script', 50, (size) => run(`const srcdoc = '<p>a</p><script>parent.postMessage(0)</script>';
    await Promise.all(Array.from({ length: ${size} }, () => new Promise((onload) => {
      document.body.append(Object.assign(document.createElement('iframe'), { srcdoc, onload }));
    })))`)],
  ['Chunks through a transform stream', 10_000, (size) => run(`let left = ${size};
    await new ReadableStream({ pull: (c) => left-- ? c.enqueue('chunk') : c.close() })
      .pipeThrough(new TextEncoderStream()).pipeTo(new WritableStream())`)],
  ['IndexedDB records, put and read by an index', 5000, (size) => run(`const request = indexedDB.open('d');
    await new Promise((done) => request.onupgradeneeded = () => {
      const store = request.result.createObjectStore('s', { autoIncrement: true });
      const index = store.createIndex('i', 'rank');
      for (let i = 0; i < ${size}; i++) store.put({ rank: i * 7919 % 1000, text: 'record' });
      index.openCursor().onsuccess = ({ target }) => target.result ? target.result.continue() : done();
    })`)],
  ['WebSocket messages, echoed', 10_000, (size) => [...run(`const socket = new WebSocket('/echo');
    socket.onopen = () => { for (let i = 0; i < ${size}; i++) socket.send('message'); };
    let left = ${size};
    await new Promise((done) => socket.onmessage = () => --left || done())`),
  '--mock', `/echo=${file('echo.feed', 'on\n  send ${message}\n')}`]],
  ['Web fonts, each with a paragraph', 20, (size) => run(`for (let i = 0; i < ${size}; i++) {
      document.fonts.add(new FontFace('f' + i, 'url(font.woff2?' + i + ')'));
      document.body.insertAdjacentHTML('beforeend', '<p style="font-family: f' + i + '">Some text</p>');
    }
    document.body.offsetHeight;
    await document.fonts.ready`)],
  ['Characters typed in paragraphs of 100, and deleted', 2000, (size) => run(`${editor}
    for (let i = 1; i <= ${size}; i++) {
      document.execCommand(i % 100 ? 'insertText' : 'insertParagraph', false, 'word '[i % 5]);
      if (i % 100 === 0) ${nextTask}
    }
    for (let i = 1; i <= ${size}; i++) {
      document.execCommand('delete');
      if (i % 100 === 0) ${nextTask}
    }`)],
  ['Saved cookies', 500, (size) => [...run(''), '--storage-origin', 'https://0.example', '--storage-state',
    file('state.json', times(size, (i) => ({ name: 'a', value: '1', domain: `${i}.example`, path: '/' })))]],
  ['HAR entries of 2 KB, each requested', 1000, (size) => [
    ...run(`for (let i = 0; i < ${size}; i++) await (await fetch('https://a.example/?id=' + i)).text()`),
    '--har', file('site.har', { log: { entries: times(size, (i) => ({
      startedDateTime: '2025-01-01T00:00:00Z',
      request: { method: 'GET', url: `https://a.example/?id=${i}` },
      response: { status: 200, content: { text: 'x'.repeat(2000) } },
    })) } })]],
  ['Clicks of a flow, in `jank`', 500, (size) => ['jank', button, '--input-file', file('flow.json', {
    title: 'clicks', steps: times(size, () => ({ type: 'click', selectors: ['#b'], offsetX: 5, offsetY: 5 })),
  })]],
  ['Journeys of a config, in `test --update`', 20, (size) => ['test', '--update', '--config', file('loopsim.json', {
    page: button, journeys: Object.fromEntries(times(size, (i) => [`j${i}`, { input: ['100ms click #b'] }])),
  })]],
  ['Tasks of a trace, in `replay`', 10_000, (size) => {
    measure([...run(`for (let i = 0; i < ${size}; i++) ${nextTask}`), '--trace', 'trace.json']);
    return ['replay', 'trace.json'];
  }],
];

/** @param {string[]} args */
function measure(args) {
  const timed = ['-o', 'used', '-f', '%U %S %M', resolve(command), ...args];
  const { status, stdout, stderr } = spawnSync('/usr/bin/time', timed, { cwd: folder, maxBuffer: 1 << 30 });
  if (status !== 0 || args[0] === 'run' && !stdout.includes('done')) throw new Error(`${args}: ${stderr}`);
  const [user, system, kilobytes] = readFileSync(join(folder, 'used'), 'utf8').split(' ').map(Number);
  return `${(user + system).toFixed(2)} s, ${Math.round(kilobytes / 1000)} MB`;
}

try {
  for (const [name, usual, prepare] of jobs) {
    if (names.length && !names.some((part) => name.includes(part))) continue;
    const size = usual * Number(scale);
    const cells = [name, size.toLocaleString('en-US'), measure(prepare(size)), measure(prepare(10 * size))];
    console.log(`| ${cells.join(' | ')} |`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
