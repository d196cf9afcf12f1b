const { MessageChannel, receiveMessageOnPort } = require('node:worker_threads');
const { port1, port2 } = new MessageChannel();
port2.once('message', (m) => {
  console.log('once', m, port2.hasRef());
  setImmediate(later);
});
port1.postMessage(1);
port1.postMessage(2);
function later() {
  port2.on('message', (m) => console.log('later', m)).on('close', unstarted);
  port1.postMessage(3);
  port1.close();
}
function unstarted() {
  const channel = new MessageChannel();
  channel.port2.on('close', () => console.log('closed once it is empty'));
  channel.port1.postMessage('held');
  channel.port1.close();
  setTimeout(() => console.log(receiveMessageOnPort(channel.port2), receiveMessageOnPort(channel.port2)), 20);
}
