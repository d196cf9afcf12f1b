const { Worker } = require('node:worker_threads');
const run = (name, code, then) => new Promise((done) => {
  const seen = [];
  const worker = new Worker(code, { eval: typeof code === 'string' && !code.startsWith('./'), argv: [1], env: { A: 2 } });
  worker.on('message', (m) => seen.push(m));
  worker.on('error', (e) => seen.push(e instanceof Error ? [e.name, e.code, e instanceof TypeError] : e));
  worker.on('exit', (exit) => done(console.log(name, JSON.stringify(seen), exit, worker.threadId)));
  then?.(worker);
});
const post = "require('node:worker_threads').parentPort.postMessage";
(async () => {
  await run('natural', `${post}([process.argv.slice(1), { ...process.env }, __filename, this === globalThis])`);
  await run('exit', `process.on('exit', (c) => ${post}(c)); setTimeout(process.exit, 1, 4); setInterval(() => {}, 50)`);
  await run('throw', "class A extends TypeError {}; throw Object.assign(new A('x'), { code: 4, f() {} })");
  await run('throw a value', 'throw { plain: 1 }');
  await run('reject', "Promise.reject(new RangeError('r'))");
  await run('handled', `process.on('uncaughtException', () => {}); setTimeout(() => ${post}('lives on'), 5); throw 'caught'`);
  await run('syntax', 'a b');
  await run('missing', './no-such-file.js');
  await run('module', "import { parentPort } from 'node:worker_threads'; parentPort.postMessage(await 'awaited')");
  await run('data', new URL("data:text/javascript,import w from 'node:worker_threads'; w.parentPort.postMessage(1)"));
  await run('nested', `new (require('node:worker_threads').Worker)("${post}('deep')", { eval: true }).on('message', (m) => ${post}(m))`);
  await run('terminated at once', '', (worker) => worker.terminate());
  await run('terminated asleep', `${post}('up'); setInterval(() => {}, 1000)`, (w) => w.on('message', () => w.terminate()));
  await run('terminated waiting', `${post}('up'); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)`,
    (w) => w.on('message', () => setTimeout(() => w.terminate(), 5)));
  await run('logs', "console.log('a'); console.log('b'); process.stdout.write('c\\n'); process.exit(2)");
  new Worker('setInterval(() => {}, 5)', { eval: true }).unref();
})();
