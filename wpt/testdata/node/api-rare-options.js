// skip node10: no workers
const { once } = require('events');
const http = require('http');
const path = require('path');
const { Worker } = require('worker_threads');

for (const name of ['//a', '//a/', '///a', '//', '/..', '//..', '/../', '/a/..', '/..a']) {
  console.log(name, path.dirname(name), JSON.stringify(path.parse(name)), path.extname(name));
}

async function handle(method, failure) {
  const worker = new Worker(`process.${method}('uncaughtException', (_, origin) => {
    require('worker_threads').parentPort.postMessage(origin);
  }); ${failure}`, { eval: true });
  const seen = [];
  worker.on('message', (origin) => seen.push(origin)).on('error', () => seen.push('error'));
  const code = await new Promise((resolve) => worker.on('exit', resolve));
  console.log(method, failure, code, seen.sort().join());
}

async function request() {
  const server = http.createServer((request, response) => {
    console.log(request.socket.remoteAddress, Object.keys(request.headers).join());
    response.writeHead(200, { a: 1, b: 2, c: 3 }).end();
  });
  server.maxHeadersCount = 3;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const headers = { host: 'h', x: 1, y: 2, z: 3 };
  const options = { host: '127.0.0.1', port: server.address().port, agent: false, headers };
  const sent = http.get({ ...options, localAddress: '127.0.0.2' });
  sent.maxHeadersCount = 2;
  const [response] = await once(sent, 'response');
  console.log(Object.keys(response.resume().headers).join());
  server.close();
}

(async () => {
  await handle('on', 'throw 1');
  await handle('once', 'setTimeout(() => { throw 1 })');
  await handle('on', 'Promise.reject(1)');
  await request();
})();
