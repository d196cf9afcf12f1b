// Runs random programs on a real Node and on loopsim, and prints those on which they differ.
//
//   node tools/random-node.mjs LOOPSIM PROFILE NODE [COUNT] [FIRST_SEED]
//
// Many programs race, so what Node prints must be one of the outcomes that `loopsim explore` finds.
// Every fourth program is about streams, except for Node 10.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { streamProgram } from './random-streams.mjs';
import { random } from './random.mjs';

const [loopsim, profile, node, count = '300', firstSeed = '0'] = process.argv.slice(2);

/** @param {number} seed @returns {string} */
function program(seed) {
  const { below, pick } = random(seed);
  let labels = 0, size = 22, timed = seed % 3 ? 4 : 0;
  const log = (/** @type {string} */ kind) => `console.log('${kind} ${++labels}');`;
  const body = (/** @type {string} */ kind, most = 3) => [log(kind), ...Array.from({ length: below(most) }, statement)].join('\n');
  const callback = (/** @type {string} */ kind) => `() => {\n${body(kind)}${below(12) ? '' : `\nthrow new Error('e${labels}');`}\n}`;
  const delay = () => pick([0, 0, 1, 2, 5, 5, 20]);
  const awaited = () => pick(['null', 'Promise.resolve()', '(async () => Promise.resolve())()', '{ then(resume) { resume(); } }',
    'new Promise(setImmediate)', 'new Promise((resume) => process.nextTick(resume))', 'Promise.all([1, Promise.resolve()])']);
  const always = [
    () => `process.nextTick(${callback('tick')});`,
    () => `Promise.resolve().then(${callback('then')});`,
    () => `Promise.reject(new Error('r')).catch(${callback('catch')}).finally(${callback('finally')});`,
    () => `Promise.race([Promise.resolve().then(() => Promise.resolve())]).then(${callback('race')});`,
    () => `(async () => {\n${body('async')}\nawait ${awaited()};\n${body('resumed')}\nawait ${awaited()};\n${log('resumed')}\n})();`,
    () => `immediates.push(setImmediate(${callback('immediate')}));`,
    () => `setImmediate(${callback('immediate')})${pick(['', '', '.unref()'])};`,
    () => 'clearImmediate(immediates.pop());',
    () => `rejected.push(Promise.reject(new Error('u${++labels}')));`,
    () => `rejected.splice(0, 1).forEach((p) => p.catch(${callback('late catch')}));`,
    () => `process.once('beforeExit', ${callback('beforeExit')});`,
    ...profile === 'node10' ? [] : [
      () => `queueMicrotask(${callback('microtask')});`,
      () => `(async () => { for await (const x of (async function* () { yield 1; yield 2; })()) {\n${log('item')} if (x > ${below(3)}) break; }\n${body('after')} })();`,
      () => `{ const { port1, port2 } = new MessageChannel(); port1.once('message', () => { port1.close(); (${callback('message')})(); }); port2.postMessage(0); }`,
    ],
  ];
  const racing = [
    () => `timers.push(setTimeout(${callback('timer')}, ${delay()}));`,
    () => `setTimeout(${callback('timer')}, ${delay()})${pick(['', '', '.unref()'])};`,
    () => `{ let n = 0; const i = setInterval(() => { ${log('interval')} if (++n === 2) clearInterval(i); }, ${delay()}); }`,
    () => pick(['clearTimeout(timers.pop());', 'timers.splice(0, 1).forEach((t) => t.refresh());']),
    () => `require('fs').stat(__filename, ${callback('stat')});`,
  ];
  /** @returns {string} */
  function statement() {
    if (size-- <= 0) return '';
    return pick(timed > 0 && below(3) === 0 && timed-- ? racing : always)();
  }
  return `const immediates = [], timers = [], rejected = [];
process.on('uncaughtException', (e) => console.log('uncaught ' + e.message));
process.on('unhandledRejection', (e) => console.log('unhandled ' + e.message));
process.on('rejectionHandled', () => console.log('handled late'));
process.on('exit', (code) => console.log('exit ' + code));
${Array.from({ length: 5 }, statement).join('\n')}\n`;
}

const folder = mkdtempSync(join(tmpdir(), 'random-node-'));
const tally = { 'default outcome': 0, 'another outcome': 0, undecided: 0, different: 0 };
for (let seed = +firstSeed; seed < +firstSeed + +count; seed++) {
  const file = join(folder, `${seed}.js`);
  writeFileSync(file, profile !== 'node10' && seed % 4 === 3 ? streamProgram(seed) : program(seed));
  const real = spawnSync(node, [file], { encoding: 'utf8' }).stdout.trimEnd();
  if (spawnSync(loopsim, ['run', file, '--profile', profile], { encoding: 'utf8' }).stdout.trimEnd() === real) {
    tally['default outcome']++;
    rmSync(file);
    continue;
  }
  const report = JSON.parse(spawnSync(loopsim, ['explore', file, '--profile', profile, '--json', '--max-runs', '400'], { encoding: 'utf8', maxBuffer: 1e9 }).stdout);
  if (report.outcomes.some((/** @type {{lines: string[]}} */ o) => o.lines.join('\n') === real)) {
    tally['another outcome']++;
    rmSync(file);
  } else {
    tally[report.complete ? 'different' : 'undecided']++;
    writeFileSync(`${file}.txt`, `${real}\n`);
    console.log(file, report.complete ? 'differs' : 'is undecided');
  }
}
console.log(profile, tally);
process.exitCode = tally.different ? 1 : 0;
