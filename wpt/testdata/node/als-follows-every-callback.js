const { AsyncLocalStorage, AsyncResource } = require('node:async_hooks');
const fs = require('node:fs');
const als = new AsyncLocalStorage();
const other = new AsyncLocalStorage({ defaultValue: 'default', name: 'other' });
const show = (label) => console.log(label, als.getStore(), other.getStore());
const via = (name, start) => new Promise((done) => als.run(name, () => start(() => done(show(name)))));

async function enters() {
  await null;
  als.enterWith('entered');
  await null;
  show('after enterWith and await');
  als.run('inner', () => other.enterWith('leaks'));
  await new Promise(setImmediate);
  show('after run');
}

async function* generates() {
  show('generator');
  await null;
  yield show('generator after await');
  show('generator resumed');
}

(async () => {
  await via('tick', process.nextTick);
  await via('microtask', queueMicrotask);
  await via('immediate', setImmediate);
  await via('timer', (f) => setTimeout(f, 1));
  await via('file', (f) => fs.readFile(__filename, f));
  await via('file promise', (f) => fs.promises.stat(__filename).then(f));
  await via('thenable', async (f) => f(await { then: (resolve) => resolve(show('then')) }));
  await via('rejection', (f) => Promise.reject(new Error()).catch(() => {}).finally(f));
  await als.run('caller', enters);
  show('outside');
  const generator = als.run('maker', generates);
  await als.run('first', () => generator.next());
  await als.run('second', () => generator.next());
  const resource = als.run('resource', () => new AsyncResource('R'));
  await resource.runInAsyncScope(async () => show(await 'in scope'));
  als.run('outer', () => als.exit(show, 'exit'));
  setImmediate(() => als.enterWith('one immediate'));
  setImmediate(show, 'the next immediate');
})();
