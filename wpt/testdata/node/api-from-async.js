let ticks = 0;
(async () => { for (; ticks < 1000; ticks++) await 0; })();
async function show(name, run) {
  const start = ticks;
  try { console.log(name, JSON.stringify(await run()), ticks - start); } catch (e) { console.log(name, e.name ?? e); }
}
const logged = target => new Proxy(target, {get(t, key) { console.log('get', String(key)); return t[key]; }});
const closing = symbol => ({[symbol]: () => ({next: () => ({value: 1}), return() { console.log('closed'); return {}; }})});
(async () => {
  await show('array', () => Array.fromAsync([1, Promise.resolve(2)]));
  await show('mapped', () => Array.fromAsync('ab', async function (c, i) { return c + i + this.x; }, {x: '!'}));
  await show('generator', () => Array.fromAsync((async function* () { yield 1; yield 2; })()));
  await show('array-like', () => Array.fromAsync(logged({length: 2.5, 0: 1, 1: Promise.resolve(2)})));
  await show('iterable', () => Array.fromAsync(logged({*[Symbol.iterator]() { yield 1; }})));
  await show('number', () => Array.fromAsync(5));
  await show('null', () => Array.fromAsync(null));
  await show('bad map', () => Array.fromAsync([], null));
  await show('bad method', () => Array.fromAsync({[Symbol.asyncIterator]: 1}));
  await show('too long', () => Array.fromAsync.call({}, {length: 2 ** 32}));
  await show('bigint length', () => Array.fromAsync({length: 1n}));
  function C(...args) { console.log('new', args.length); }
  await show('constructor', () => Array.fromAsync.call(C, {[Symbol.iterator]() { console.log('open'); return [7].values(); }}));
  await show('constructor with length', () => Array.fromAsync.call(C, {length: 1}));
  await show('no constructor', () => Array.fromAsync.call(() => {}, [1]));
  for (const symbol of [Symbol.iterator, Symbol.asyncIterator]) {
    await show('map throws', () => Array.fromAsync(closing(symbol), () => { throw 'stop'; }));
    await show('frozen', () => Array.fromAsync.call(function () { return Object.freeze({}); }, closing(symbol)));
  }
  const {push} = Array.prototype, {call} = Function.prototype;
  Array.prototype.push = Function.prototype.call = null;
  const result = await Array.fromAsync([1], x => x + 1);
  Array.prototype.push = push;
  Function.prototype.call = call;
  console.log(result[0], Array.fromAsync.length, Array.fromAsync.name);
})();
