// skip node10: no AsyncLocalStorage
const { AsyncLocalStorage } = require('async_hooks');
const storage = new AsyncLocalStorage();

process.on('unhandledRejection', (reason) => console.log(reason, storage.getStore()));
storage.run('at once', () => Promise.reject('rejected'));
const { reject } = storage.run('made', () => Promise.withResolvers());
storage.run('rejecting', () => reject('rejected later'));
storage.run('async', async () => {
  await null;
  throw 'thrown';
});

const { port1, port2 } = storage.run('channel', () => new MessageChannel());
storage.run('listening', () => port1.on('message', () => {
  console.log('message', storage.getStore());
  port1.close();
}));
storage.run('posting', () => port2.postMessage(1));
