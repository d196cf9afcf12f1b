const { Worker, MessageChannel, BroadcastChannel, isMainThread, workerData, receiveMessageOnPort, ...threads } =
  require('node:worker_threads');

async function main() {
  const cells = new Int32Array(new SharedArrayBuffer(12));
  const { port1, port2 } = new MessageChannel();
  const bytes = new Uint8Array([1, 2, 3]);
  const news = new BroadcastChannel('news');
  threads.setEnvironmentData('key', 'value');
  new Worker(__filename, { workerData: { cells, port: port2, bytes }, transferList: [port2, bytes.buffer] });
  console.log('left', bytes.length, Atomics.wait(cells, 0, 9), Atomics.wait(cells, 2, 0, 1));
  console.log('blocked', Atomics.wait(cells, 0, 0), receiveMessageOnPort(port1));
  const { async, value } = Atomics.waitAsync(cells, 1, 0);
  port1.postMessage('go');
  console.log('waited', async, await value, cells[1]);
  news.postMessage('broadcast');
  news.close();
  port1.on('message', console.log).on('close', () => console.log('closed with its thread'));
}

function worker({ cells, port, bytes }) {
  const news = new BroadcastChannel('news');
  news.onmessage = ({ data }) => {
    port.postMessage(data);
    news.close();
  };
  port.postMessage([bytes, threads.getEnvironmentData('key'), threads.threadId]);
  while (Atomics.notify(cells, 0) === 0);
  port.once('message', () => {
    Atomics.add(cells, 1, 7);
    Atomics.notify(cells, 1);
  });
}

if (isMainThread) main();
else worker(workerData);
