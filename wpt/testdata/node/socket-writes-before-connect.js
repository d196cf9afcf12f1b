const net = require('net');
const server = net.createServer((socket) => {
  socket.write('x');
  socket.write('y');
  socket.on('data', (data) => console.log(`server ${data}`)).on('end', () => { console.log('server end'); server.close(); });
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => console.log('connect'));
  client.write('a', () => console.log('wrote a'));
  client.write('b', () => console.log('wrote b'));
  client.on('data', (data) => { console.log(`client ${data}`); client.end('c'); }).on('end', () => console.log('client end'));
});
