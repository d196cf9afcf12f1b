const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const util = require('util');
const { inspect, types } = util;
const nested = { a: { b: { c: { d: [1, 2, { e: 1 }] } } }, 'x-y': 'text', [Symbol('s')]: 1n, get g() { return 5; } };
for (const o of [{ compact: true }, { compact: 1, depth: 9 }, { compact: false }, { getters: true }, { colors: true },
  { sorted: (a, b) => a < b ? 1 : -1 }, { breakLength: Infinity, depth: null }]) show(() => inspect(nested, o));
show(() => inspect([1234567.12345, -1000n, 123, 1e21], { numericSeparator: true }));
show(() => inspect([1, Object.defineProperty({}, 'h', { value: 1 })], true));
show(() => [new WeakMap(), new WeakSet(), new ArrayBuffer(3), { s: 'long line of text\n'.repeat(5) }]);
show(() => [new URL('http://a/b?c=d'), new AbortController(), new Headers({ a: 'b' })]);
show(() => ({ a: { [inspect.custom]: (d, o, i) => `${o.stylize('x', 'special')}\n${d} ${i({ a: 1 }, o)}` } }));
const loop = {}; loop.loop = loop;
show(() => util.format('%j %o %s %i', loop, [1], 5n, '4.5x'));
show(() => util.formatWithOptions({ colors: true }, '%O', 1, 'a', null));
const samples = [new Map(), new Map().keys(), new WeakSet(), Object(1), Object(Symbol()), async function* () {},
  (function* () {})(), new Proxy({}, {}), new Uint8Array(), new TypeError(), (function () { return arguments; })(),
  { [Symbol.toStringTag]: 'Map' }, Promise.resolve(), new SharedArrayBuffer(1), new DataView(new ArrayBuffer(1)), 1];
for (const v of samples) show(() => Object.keys(types).filter((k) => types[k](v)).sort().join());
const options = { f: { type: 'boolean', short: 'f' }, n: { type: 'string', short: 'n', multiple: true }, d: { type: 'string', default: 'x' } };
for (const args of ['-fn1 --n=2 -n 3 a -- -b', '--x', '--n', '--n -f', '--f=1', '--no-f']) {
  show(() => JSON.stringify(util.parseArgs({ args: args.split(' '), options, allowPositionals: true, allowNegative: true, tokens: true })));
}
show(() => [util.styleText('red', 'a'), util.styleText(['bold', 'red'], 'a', { validateStream: false })]);
show(() => util.stripVTControlCharacters('\x1b[1;31ma\x1b[0m\x1b]8;;u\x07b'));
show(() => [util.getSystemErrorName(-2), util.parseEnv('B=1 # c\nexport A="x\\ny"\n#C=3'), String(new util.MIMEType('Text/HTML; A="b c";d=e'))]);
show(() => util.promisify(1));
show(() => util.inherits(class {}, undefined));
show(() => util.promisify(function named(a, b) {}).name);
inspect.defaultOptions.depth = 0;
show(() => nested);
process.on('warning', (w) => console.log(w.name, w.code, w.message));
const old = util.deprecate(() => 1, 'old', 'X1');
old(); old();
util.callbackify(() => Promise.reject(null))((e) => console.log(e.code, e.reason));
const stop = new AbortController();
util.aborted(stop.signal, stop).then(() => console.log('aborted'));
stop.abort();
setTimeout(() => console.log('done'), 5);
