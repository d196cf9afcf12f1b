const show = (e) => `${e.name} ${e.message} ${e.cause?.code ?? e.cause?.message}`;
const scene = (handler, use) => (tools) => tools.serve((req, res) => handler(req, res, tools), async ({ url, server }) => {
  await use(url, tools.log, server).catch((e) => tools.log(show(e)));
  server.close();
  server.closeAllConnections();
});
require('./support/scenes')({
  headers: scene((req, res, { log }) => { log(req.method, req.rawHeaders.slice(2).join('|')); req.pipe(res); }, async (url, log) => {
    for (const init of [{}, { method: 'POST', headers: { 'X-B': '1', a: '2' }, body: 'é' }, { method: 'PUT' }, { method: 'DELETE' }, { method: 'HEAD' },
      { method: 'POST', duplex: 'half', body: (async function* () { yield Buffer.from('a'); yield Buffer.from('b'); })() }]) log(await (await fetch(url, init)).text());
  }),
  connections: scene((req, res) => res.end(`${req.socket.id}`), async (url, log, server) => {
    let count = 0;
    server.on('connection', (socket) => socket.id = ++count);
    const get = async () => (await fetch(url)).text();
    for (let i = 0; i < 5; i++) log(await get());
    await new Promise((r) => setTimeout(r, 20));
    log(await Promise.all([get(), get(), get()]));
  }),
  together: scene((req, res, { log }) => { log('got', req.url); res.end(req.url); }, (url, log) => Promise.all(['/a', '/b', '/c'].map(async (p) => log(await (await fetch(url + p)).text())))),
  'post then get': scene((req, res, { log }) => { log('got', req.method); res.end(); }, (url) => Promise.all([fetch(url, { method: 'POST', body: 'x' }), fetch(url)])),
  'body and turns': scene((req, res, { log }) => { process.nextTick(() => log('tick', req.complete, req.readableLength)); req.on('end', () => res.end('x')).resume(); }, async (url, log) => {
    const r = await fetch(url, { method: 'POST', body: 'x' });
    setImmediate(log, 'immediate');
    process.nextTick(log, 'tick');
    log(await r.text());
    await new Promise(setImmediate);
  }),
  redirect: scene((req, res, { log }) => { log(req.method, req.url); res.writeHead(req.url === '/' ? 302 : 200, { location: '/b', 'set-cookie': ['a=1', 'b=2'] }).end('x'); }, async (url, log) => {
    for (const redirect of ['follow', 'manual', 'error']) {
      const r = await fetch(url, { method: 'POST', body: 'x', redirect });
      log(r.status, r.statusText, r.type, r.redirected, r.url.slice(url.length), r.headers.getSetCookie(), await r.text());
    }
  }),
  'hang up': scene((req) => req.socket.destroy(), (url) => fetch(url)),
  terminated: scene((req, res) => { res.write('a'); setTimeout(() => res.destroy(), 30); }, async (url) => (await fetch(url)).text()),
  timeout: scene(() => {}, (url) => fetch(url, { signal: AbortSignal.timeout(50) })),
  'abort in the body': scene((req, res) => res.write('a'), async (url) => {
    const controller = new AbortController();
    const text = (await fetch(url, { signal: controller.signal })).text();
    controller.abort();
    await text;
  }),
  cancel: scene((req, res, { watch }) => watch('res', res, 'close').write('a'), async (url, log) => {
    for await (const chunk of (await fetch(url)).body) { log(chunk.constructor.name); break; }
    log('left');
    await new Promise((r) => setTimeout(r, 30));
    log('later');
  }),
  chunks: scene((req, res) => { res.write('a'); res.write('b'); res.end('c'); }, async (url, log) => { for await (const chunk of (await fetch(url)).body) log(Buffer.from(chunk)); }),
  'no content': scene((req, res) => res.writeHead(204).end(), async (url, log) => { const r = await fetch(url); log(r.body === null); try { r.headers.set('a', 'b'); } catch (e) { log(e.name); } }),
  refused: scene(() => {}, async (url, log, server) => { server.close(); await fetch(url); }),
  relative: scene(() => {}, () => fetch('/x')),
});
