// Runs random programs on files in a real Node and in loopsim, and prints those on which they differ.
//
//   node tools/random-node-files.mjs LOOPSIM NODE [COUNT] [FIRST_SEED]
//
// A program is a sequence of calls on a few names, and in every other one two calls overlap. What Node prints must be
// what loopsim does, or else one of the outcomes that `loopsim explore` finds.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { random } from './random.mjs';

const [loopsim, node, count = '300', firstSeed = '0'] = process.argv.slice(2);

const prelude = `const fs = require('fs'), { promisify } = require('util');
const log = console.log;
const watch = (stream, name) => new Promise((resolve) => {
  for (const event of ['open', 'ready', 'drain', 'finish', 'end']) stream.on(event, () => log(name, event));
  stream.on('error', (e) => log(name, e.code)).on('close', resolve);
});
const report = async (name, call) => {
  process.nextTick(log, name, 'tick');
  try { log(name, await call()); } catch (e) { log(name, e.code, e.syscall); }
};
fs.mkdirSync('d');
fs.writeFileSync('a', 'first');
fs.writeFileSync('d/c', 'second');`;

/** @param {number} seed @returns {string} */
function program(seed) {
  const { below, pick } = random(seed);
  let labels = 0;
  const name = () => `'${pick(['a', 'a', 'a', 'b', 'b', 'd/c', 'd', 'e/f'])}'`;
  const text = () => `'${pick(['x', 'yyy', 'zzzzzzzz', ''])}'`;
  const flag = () => `'${pick(['r', 'r+', 'w', 'w+', 'wx', 'a', 'a+'])}'`;
  /** @param {string} call @param {string[]} args */
  const inAnyForm = (call, ...args) =>
    `${pick([`fs.${call}Sync`, `fs.promises.${call}`, `promisify(fs.${call})`])}(${args.join(', ')})`;
  const onHandle = () => pick([
    `(await h.write(${text()}, ${pick([null, 0, 7])})).bytesWritten`, "await h.readFile('utf8')",
    `(await h.read(Buffer.alloc(3), 0, 3, ${pick([null, 1])})).buffer`, `await h.truncate(${below(5)})`,
    `await h.writeFile(${text()})`, '(await h.stat()).isFile()',
  ]);
  const calls = [
    () => inAnyForm(pick(['writeFile', 'appendFile']), name(), text()),
    () => inAnyForm('writeFile', name(), text(), `{ flag: ${flag()} }`),
    () => inAnyForm('readFile', name(), "'utf8'"),
    () => inAnyForm(pick(['unlink', 'mkdir', 'rmdir', 'readdir', 'access', 'readlink']), name()),
    () => inAnyForm(pick(['rename', 'link', 'symlink']), name(), name()),
    () => inAnyForm('truncate', name(), `${below(4)}`),
    () => `fs.promises.open(${name()}, ${flag()}).then(async (h) => {
  try { return [${onHandle()}, ${onHandle()}]; } finally { await h.close(); }
})`,
    () => `watch(fs.createReadStream(${name()}, { start: ${below(3)}, highWaterMark: ${pick([4, 64])} })
  .on('data', function (chunk) { log(chunk); ${pick(['', '', 'this.destroy();'])} }), ${labels})`,
    () => `{ const s = fs.createWriteStream(${name()}, { flags: ${flag()}, highWaterMark: 2 });
  log(s.write(${text()}, (e) => log('wrote', e?.code)));
  s.${pick([`end(${text()})`, 'end()', 'close()', 'destroy()'])};
  return watch(s, ${labels}); }`,
  ];
  const call = () => `report(${++labels}, () => ${pick(calls)()})`;
  const steps = Array.from({ length: 6 }, call);
  if (seed % 2) steps[below(steps.length)] = `Promise.all([${call()},\n${call()}])`;
  for (const file of ['a', 'b']) steps.push(`report('${file}', () => fs.readFileSync('${file}', 'utf8'))`);
  return `${prelude}\n(async () => {\n${steps.map((step) => `await ${step};`).join('\n')}\n})();\n`;
}

/** @param {string} command @param {string[]} args @param {string} cwd */
const output = (command, args, cwd) =>
  spawnSync(command, args, { cwd, encoding: 'utf8', maxBuffer: 1e9 }).stdout.trimEnd();

const top = mkdtempSync(join(tmpdir(), 'random-node-files-'));
const tally = { 'default outcome': 0, 'another outcome': 0, undecided: 0, different: 0 };
for (let seed = +firstSeed; seed < +firstSeed + +count; seed++) {
  const folder = join(top, `${seed}`);
  const scratch = join(folder, 'real');
  mkdirSync(scratch, { recursive: true });
  writeFileSync(join(folder, 'main.js'), program(seed));
  const real = output(node, ['../main.js'], scratch);
  const args = ['main.js', '--profile', 'node'];
  if (output(loopsim, ['run', ...args], folder) === real) {
    tally['default outcome']++;
  } else {
    const report = JSON.parse(output(loopsim, ['explore', ...args, '--json', '--max-runs', '400'], folder));
    if (!report.outcomes.some((/** @type {{lines: string[]}} */ o) => o.lines.join('\n') === real)) {
      tally[report.complete ? 'different' : 'undecided']++;
      writeFileSync(join(folder, 'real.txt'), `${real}\n`);
      console.log(folder, report.complete ? 'differs' : 'is undecided');
      continue;
    }
    tally['another outcome']++;
  }
  rmSync(folder, { recursive: true });
}
console.log(tally);
process.exitCode = tally.different ? 1 : 0;
