const net = require('net');
const cases = {
  'two writes': (c) => { c.write('a'); c.write('b'); c.end(); },
  'end with data': (c) => { c.write('a'); c.end('b'); },
  'from a callback': (c) => c.write('a', () => c.write('b', () => c.end('c'))),
  'from a job': (c) => { c.write('a'); Promise.resolve().then(() => c.end('b')); },
  'from an immediate': (c) => { c.write('a'); setImmediate(() => c.end('b')); },
  'two immediates on': (c) => { c.write('a'); setImmediate(() => setImmediate(() => c.end('b'))); },
  'from a timer': (c) => { c.write('a'); setTimeout(() => c.end('b'), 30); },
  corked: (c) => { c.cork(); c.write('a'); setTimeout(() => { c.write('b'); c.uncork(); setTimeout(() => c.end('c'), 30); }, 30); },
  'corked to the end': (c) => { c.cork(); c.write('a'); setTimeout(() => c.end('b'), 30); },
  empty: (c) => { c.write(''); setTimeout(() => c.end(), 30); },
};
const names = Object.keys(cases);
function next() {
  const name = names.shift(), chunks = [];
  if (!name) return;
  const server = net.createServer((socket) => {
    socket.on('data', (data) => chunks.push(data)).on('end', () => server.close(() => { console.log(`${name}: ${chunks.length} ${chunks.join('|')}`); next(); }));
  }).listen(0, '127.0.0.1', () => {
    const client = net.connect(server.address().port, '127.0.0.1', () => cases[name](client));
  });
}
next();
