// skip node10: none of these options
const events = require('events'), { EventEmitter, on, once, errorMonitor } = events;
const show = (name, f) => { try { console.log(name, f()); } catch (e) { console.log(name, e.name, e.code, e.message); } };
const turn = () => new Promise(setImmediate);
process.on('warning', (w) => console.log(w.name, w.message, w.count, w.type, `${Object.keys(w)}`));
(async () => {
  let e = new EventEmitter({ captureRejections: true });
  e.on('x', async () => { throw new Error('late'); }).on('error', (error) => console.log('captured', error.message));
  e.on(errorMonitor, (error) => console.log('monitor', error.message));
  e.emit('x');
  Promise.resolve().then(() => console.log('job 1')).then(() => console.log('job 2')).then(() => process.nextTick(console.log, 'tick'));
  await turn();
  e[events.captureRejectionSymbol] = (error, ...rest) => console.log('method', error.message, rest);
  e.emit('x', 1, 2);
  await turn();
  events.captureRejections = true;
  e = new EventEmitter().once('x', () => Promise.reject(7)).on('error', (error) => console.log('by default', error));
  events.captureRejections = false;
  e.emit('x');
  await turn();

  e = new EventEmitter().on(errorMonitor, (error) => console.log('monitor', error));
  show('unhandled', () => e.emit('error', 'text'));
  show('nothing', () => new EventEmitter().emit('error'));
  show('option', () => new EventEmitter({ captureRejections: 1 }));
  show('static', () => { events.captureRejections = 1; });
  for (const method of ['on', 'once', 'off', 'prependListener']) show(method, () => e[method]('x', {}));
  for (const n of [-1, NaN, '1']) show('limit', () => e.setMaxListeners(n));
  show('default', () => { events.defaultMaxListeners = -1; });
  for (const options of [null, { signal: 1 }, { highWaterMark: 0 }, { lowWaterMark: 1.5 }, { signal: AbortSignal.abort() }]) show('on', () => on(e, 'x', options));
  for (const args of [[e, 'x', null], [e, 'x', { signal: {} }], [{}, 'x']]) await once(...args).catch((error) => console.log(error.message));
  show('getEventListeners', () => events.getEventListeners({}, 'x'));
  show('getMaxListeners', () => events.getMaxListeners({}));
  show('setMaxListeners', () => events.setMaxListeners(1, {}));
  show('addAbortListener', () => events.addAbortListener());

  class Pump extends EventEmitter {
    pause() { console.log('pause'); }
    resume() { console.log('resume'); }
  }
  e = new Pump();
  const values = on(e, 'data', { highWaterMark: 2, lowWaterMark: 2, close: ['end'] });
  for (let i = 0; i < 4; i++) console.log('emit', i, e.emit('data', i));
  for await (const [value] of values) console.log('got', value, value === 2 && e.emit('end'));
  console.log(e.eventNames());
  const late = on(e, 'data', { highWaterMark: 1, close: ['end'] });
  for (const type of ['data', 'data', 'end']) e.emit(type);
  for await (const value of late) console.log(value);
  const thrown = on(e, 'data');
  show('throw', () => thrown.throw(1));
  thrown.throw(new Error('stop'));
  console.log(await thrown.next().catch((error) => error.message), await thrown.next());

  const controller = new AbortController(), { signal } = controller;
  signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
  events.addAbortListener(signal, (event) => console.log('still told', event.type));
  events.addAbortListener(signal, () => console.log('never'))[Symbol.dispose]();
  const waits = [once(e, 'x', { signal }), on(e, 'x', { signal }).next()];
  console.log(events.getEventListeners(signal, 'abort').length, events.getMaxListeners(signal));
  controller.abort('why');
  for (const { reason } of await Promise.allSettled(waits)) console.log(reason.name, reason.code, reason.cause, e.eventNames());
  events.addAbortListener(signal, () => console.log('already'));

  const target = new EventTarget();
  events.setMaxListeners(2, e, target);
  for (let i = 0; i < 4; i++) {
    e.on('many', () => {});
    target.addEventListener('many', () => {});
  }
  console.log(events.getMaxListeners(target), events.getEventListeners(target, 'many').length, events.listenerCount(e, 'many'));
  process.emitWarning('text', { type: 'Custom', code: 'C1', detail: 'more' });
  await turn();
})();
