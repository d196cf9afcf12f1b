// Tests the installed package, or with $LOOPSIM_BINARY this folder.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { jank, run } from 'loopsim';

const inPackage = (file) => new URL(file, import.meta.resolve('loopsim'));
const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'loopsim-'));
after(() => fs.rmSync(cwd, { recursive: true }));
fs.writeFileSync(path.join(cwd, 'index.html'), `<button id="go">Go</button><script>
  setTimeout(() => console.log('timer'));
  queueMicrotask(() => console.log('microtask'));
  go.onclick = function stall() { const end = performance.now() + 300; while (performance.now() < end); };
</script>`);
fs.writeFileSync(path.join(cwd, '-throws.js'), 'throw new Error("no")');
const input = ['200ms click #go'];

test('run gives the lines and the status', async () => {
  assert.deepEqual(await run('.', { cwd }), { status: 0, lines: ['microtask', 'timer'], stderr: '' });
  assert.equal((await run('-throws.js', { cwd })).status, 1);
});

test('jank judges budgets and names the cause', async () => {
  const report = await jank('.', { cwd, input, budgets: ['inp=200ms'], device: undefined });
  assert.equal(report.passed, false);
  assert.match(report.failures.join(), /^inp is broken: 3\d\d is over 200$/);
  assert.equal(report.interactions[0].causes[0].at.function, 'stall');
  assert.deepEqual((await jank('.', { cwd, input, budgets: ['inp=1s'] })).failures, []);
  assert.match((await jank('-throws.js', { cwd })).failures.join(), /Uncaught Error: no/);
});

test('wrong use rejects', async () => {
  await assert.rejects(jank('missing.html', { cwd }), /missing.html/);
  await assert.rejects(jank('.', { cwd, cpus: 4 }), /unknown flag: --cpus/);
  await assert.rejects(run('.', { cwd, signal: AbortSignal.abort() }), { name: 'AbortError' });
});

test('the command passes on input, output and status', () => {
  const script = 'console.log("out"); process.exitCode = 7';
  const command = fileURLToPath(inPackage('../bin/loopsim.js'));
  const child = spawnSync(process.execPath, [command, 'run', '-', '--profile=node'], { input: script });
  assert.deepEqual([String(child.stdout), child.status], ['out\n', 7]);
});

test('a system with no binary is named', async () => {
  const { binaryPath } = await import(inPackage('binary.js'));
  delete process.env.LOOPSIM_BINARY;
  assert.throws(() => binaryPath('linux', 'ia32'), /only 64-bit/);
  assert.throws(() => binaryPath(process.platform === 'win32' ? 'linux' : 'win32', 'x64'), /@loopsim.* is missing/);
});
