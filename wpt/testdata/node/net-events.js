const net = require('net');
const ALL = 'lookup connect ready data end finish close error timeout drain';
const pair = (onServer, onClient, options = {}) => {
  const server = net.createServer(options, (socket) => { server.close(); onServer(socket); }).listen(0, '127.0.0.1', () => onClient(net.connect(server.address().port, '127.0.0.1'), server));
};
require('./support/scenes')({
  echo: ({ watch }) => pair((s) => watch('s', s, ALL).pipe(s), (c, server) => { watch('server', server, 'close'); watch('c', c, ALL).end('x'); }),
  'server ends': ({ watch }) => pair((s) => watch('s', s, ALL).end('x'), (c) => watch('c', c, ALL)),
  'half open': ({ watch }) => pair((s) => watch('s', s, ALL).on('end', () => setTimeout(() => s.end('late'), 20)), (c) => watch('c', c, ALL).end(), { allowHalfOpen: true }),
  destroy: ({ watch }) => pair((s) => watch('s', s, ALL).destroy(), (c) => watch('c', c, ALL)),
  reset: ({ watch }) => pair((s) => watch('s', s, ALL).on('data', () => s.resetAndDestroy()), (c) => watch('c', c, ALL).write('x')),
  'write after the end': ({ watch }) => pair((s) => s.end(), (c) => watch('c', c, ALL).on('finish', () => c.write('x'))),
  idle: ({ watch }) => pair((s) => watch('s', s, ALL).setTimeout(20, () => s.end()), (c) => watch('c', c, ALL)),
  turns: ({ log, watch }) => pair((s) => { log('connection'); watch('s', s, ALL).pipe(s); }, (c) => {
    let turns = 0;
    const turn = () => { log('|'); if (++turns < 8) setImmediate(turn); };
    setImmediate(turn);
    watch('c', c, ALL).on('data', () => c.end()).write('x');
  }),
  'in use': ({ log, watch }) => {
    const first = net.createServer().listen(0, '127.0.0.1', () => watch('second', net.createServer(), 'listening error').on('error', () => first.close(() => first.close((e) => log(e.code)))).listen(first.address().port, '127.0.0.1'));
  },
  iterated: ({ log }) => pair(async (s) => { for await (const chunk of s.setEncoding('utf8')) log(chunk); log('over', s.destroyed); }, (c) => c.on('connect', () => { log(c.readyState, c.remoteAddress); c.end('é'); log(c.readyState, c.bytesWritten); })),
  addresses: ({ log }) => log(['1.2.3.4', '1.2.3', '01.2.3.4', '1.2.3.4.', '::', '::1', '1::2::3', '::ffff:1.2.3.4', 'fe80::1%eth0', '1:2:3:4:5:6:7:8', 'x'].map(net.isIP).join('')),
});
