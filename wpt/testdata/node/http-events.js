const http = require('http');
const net = require('net');
const REQ = 'socket finish response close error timeout abort continue information';
const MSG = 'end close aborted error';
require('./support/scenes')({
  'post with ticks': ({ log, watch, serve }) => serve((req, res) => {
    log('request', req.complete);
    process.nextTick(() => log('tick', req.complete));
    Promise.resolve().then(() => log('job', req.complete));
    watch('req', req, `data ${MSG}`).on('end', () => { res.end('ok', () => log('end callback')); process.nextTick(log, 'tick after end'); });
    watch('res', res, 'prefinish finish close');
  }, ({ server, at }) => watch('client', http.request({ ...at, method: 'POST' }, (res) => watch('reply', res, `data ${MSG}`)), REQ).on('close', () => server.close(() => log('closed'))).end('body')),
  'get unread': ({ log, watch, serve }) => serve((req, res) => {
    process.nextTick(() => log('tick', req.complete));
    watch('req', req, MSG);
    watch('res', res, 'finish close').write('a');
    res.end('b');
    setImmediate(log, 'immediate');
    Promise.resolve().then(() => log('job'));
  }, ({ server, at }) => watch('client', http.get(at, (res) => { watch('reply', res, `data ${MSG}`); process.nextTick(log, 'tick'); Promise.resolve().then(() => log('job')); }), REQ).on('close', () => server.close())),
  'client destroys before the answer': ({ watch, serve }) => {
    let client;
    const server = serve((req, res) => { watch('req', req, MSG); watch('res', res, 'finish close').on('close', () => server.close()); client.destroy(); },
      ({ at }) => { client = watch('client', http.get(at), REQ); });
  },
  'client destroys in the body': ({ watch, serve }) => {
    const server = serve((req, res) => { watch('req', req, MSG); watch('res', res, 'finish close').on('close', () => server.close()).write('a'); },
      ({ at }) => { const client = watch('client', http.get(at, (res) => watch('reply', res, MSG).on('data', () => client.destroy())), REQ); });
  },
  'server destroys in the body': ({ watch, serve }) => serve((req, res) => { watch('req', req, MSG); watch('res', res, 'finish close').write('a'); setTimeout(() => res.destroy(), 20); },
    ({ server, at }) => watch('client', http.get(at, (res) => watch('reply', res, `data ${MSG}`)), REQ).on('close', () => server.close())),
  'destroyed at once': ({ watch, serve }) => serve(() => {}, ({ server, at }) => watch('client', http.get({ ...at, agent: false }), REQ).on('close', () => server.close()).destroy()),
  signal: ({ watch, serve }) => {
    const controller = new AbortController();
    serve(() => controller.abort(), ({ server, at }) => watch('client', http.get({ ...at, signal: controller.signal }), REQ).on('close', () => server.close()));
  },
  timeout: ({ watch, serve }) => serve(() => {}, ({ server, at }) => {
    const client = watch('client', http.get({ ...at, timeout: 30 }), REQ).on('timeout', () => client.destroy(new Error('slow'))).on('close', () => server.close());
  }),
  'server timeout': ({ watch, serve }) => serve(() => {}, ({ server, at }) => { server.timeout = 30; watch('client', http.get(at), REQ).on('close', () => server.close()); }),
  refused: ({ watch, serve }) => serve(() => {}, ({ server, at }) => server.close(() => watch('client', http.get(at), REQ))),
  continue: ({ log, watch, serve }) => serve((req, res) => { log('request'); req.pipe(res); }, ({ server, at }) => {
    const client = watch('client', http.request({ ...at, method: 'PUT', headers: { expect: '100-continue' } }, (res) => res.on('data', log)), REQ);
    client.on('continue', () => client.end('x')).on('close', () => server.close());
  }),
  upgrade: ({ log, watch, serve }) => serve(() => {}, ({ server, at }) => {
    server.on('upgrade', (req, socket, head) => { log('upgrade', head.length); socket.write('HTTP/1.1 101 OK\r\nUpgrade: x\r\nConnection: Upgrade\r\n\r\nhi'); socket.pipe(socket); });
    watch('client', http.get({ ...at, headers: { connection: 'upgrade', upgrade: 'x' } }), REQ).on('upgrade', (res, socket, head) => {
      log(res.statusCode, head);
      watch('socket', socket, 'end finish close').on('data', log).on('close', () => server.close()).end('echo');
    });
  }),
  'three at once': ({ log, serve }) => serve((req, res) => { log('got', req.url); res.end(req.url); }, ({ server, url }) => {
    let left = 3;
    server.on('connection', () => log('connection'));
    for (const path of ['/a', '/b', '/c']) http.get(url + path, (res) => res.on('data', log).on('end', () => --left || server.close()));
  }),
  pipelined: ({ log, serve }) => serve((req, res) => { log('got', req.url); res.sendDate = false; res.on('finish', () => log('finish', req.url)); setTimeout(() => res.end(req.url), req.url === '/a' ? 30 : 1); }, ({ server, at }) => {
    let text = '';
    net.connect(at).on('data', (d) => text += d).on('close', () => { log(JSON.stringify(text)); server.close(); }).write('GET /a HTTP/1.1\r\nHost: x\r\n\r\nGET /b HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n');
  }),
  'bad request': ({ log, serve }) => serve(() => {}, ({ server, at }) => net.connect(at).on('data', (d) => log(JSON.stringify(`${d}`))).on('close', () => server.close()).write('nonsense\r\n')),
  'close waits': ({ log, watch, serve }) => {
    const server = serve((req, res) => { server.close(() => log('closed')); setTimeout(() => res.end('x'), 20); }, ({ at }) => watch('client', http.get({ ...at, agent: false }, (res) => watch('reply', res, MSG).resume()), REQ));
  },
  backpressure: ({ log, serve }) => serve((req, res) => { log(res.write(Buffer.alloc(1e5)), res.writableNeedDrain); res.once('drain', () => { log('drain'); res.end(Buffer.alloc(2e7), () => log('flushed')); }); }, ({ server, at }) => http.get(at, (res) => setTimeout(() => {
    let size = 0;
    log('reading');
    res.on('data', (d) => size += d.length).on('end', () => { log(size); server.close(); });
  }, 100))),
  misuse: ({ log, watch, serve }) => serve((req, res) => {
    watch('res', res, 'error finish close').writeHead(200, { a: 1 });
    for (const f of [() => res.setHeader('b', 1), () => res.writeHead(200), () => res.write(5)]) try { f(); } catch (e) { log(e.code); }
    log(res.getHeader('a'));
    res.end().write('x', (e) => log(e.code));
  }, ({ server, at }) => http.get(at, (res) => { log(res.headers['transfer-encoding']); res.resume(); server.close(); })),
  stores: ({ log, serve }) => {
    const als = new (require('async_hooks').AsyncLocalStorage)();
    const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
    als.run('listen', () => serve((req, res) => { log('server', als.getStore()); als.run('handler', () => { req.on('end', () => log('end', als.getStore())).resume(); res.on('finish', () => log('finish', als.getStore())).end(); }); }, ({ server, at }) => {
      for (const id of ['a', 'b']) als.run(id, () => http.get({ ...at, agent }, (res) => { log(id, als.getStore()); res.resume(); if (id === 'b') server.close(); }));
    }));
  },
});
