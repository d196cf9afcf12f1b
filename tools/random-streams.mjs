// Random programs on Node's streams, for random-node.mjs. They use no timers, so each has one order.
import { random } from './random.mjs';

const PRELUDE = `const stream = require('stream');
const { Readable, Writable, Duplex, Transform, PassThrough, pipeline, finished } = stream;
const show = (v) => v instanceof Error ? v.code ?? v.message : Buffer.isBuffer(v) ? '<' + v + '>' : String(v);
const log = (...values) => console.log(values.map(show).join(' '));
const note = (label) => (value) => log(label, value ?? '-');
const now = (f) => f(), tick = process.nextTick, job = queueMicrotask, turn = setImmediate;
process.on('uncaughtException', note('uncaught'));
process.on('unhandledRejection', note('unhandled'));
function watch(name, s, types) {
  for (const type of types) s.on(type, (value) => log(name, type, type === 'error' ? value : ''));
  process.on('exit', () => log(name, s.readable, s.writable, s.destroyed, s.readableLength, s.writableLength));
  return s;
}
function clock(name, later, count) {
  if (count > 0) later(() => { log(name, count); clock(name, later, count - 1); });
}`;

/** @param {number} seed @returns {string} */
export function streamProgram(seed) {
  const { below, pick } = random(seed);
  const objectMode = below(2) === 0;
  const sometimes = (/** @type {number} */ odds, /** @type {string} */ text) => below(odds) ? '' : text;
  const later = () => pick(['now', 'now', 'tick', 'job', 'turn']);
  const failure = (/** @type {string} */ name, odds = 14) => below(odds) ? 'null' : `new Error('${name} failed')`;
  /** @type {string[]} */
  const lines = [];
  let streams = 0;

  /** @param {string} name @param {string} method */
  const hook = (name, method) => `${method}(${method === 'destroy' ? 'e, ' : ''}done) { log('${name} ${method}'); `
    + `${later()}(() => done(${method === 'destroy' ? 'e' : failure(name)})); }, `;
  const common = (/** @type {string} */ name) => `objectMode: ${objectMode}, `
    + sometimes(2, `highWaterMark: ${pick([0, 1, 1, 2, 3, 5])}, `) + sometimes(14, 'autoDestroy: false, ')
    + sometimes(7, hook(name, 'construct')) + sometimes(4, hook(name, 'destroy'));
  const reads = (/** @type {string} */ name) => `read() { const n = this.n = (this.n ?? 0) + 1; log('${name} read'); `
    + `${later()}(() => { if (n <= ${below(5)}) { log('pushed', this.push('${name}' + n)); ${sometimes(5, "this.push('+');")} } `
    + `else ${below(9) ? 'this.push(null)' : `this.destroy(${failure(name, 1)})`}; }); }, `;
  const writes = (/** @type {string} */ name) => `write(chunk, _, done) { log('${name} write', chunk); `
    + `${later()}(() => done(${failure(name)})); }, ${sometimes(3, hook(name, 'final'))}`
    + sometimes(4, `writev(all, done) { log('${name} writev', all.length); ${later()}(done); }, `);
  const generator = (/** @type {string} */ name) => `(${pick(['async ', ''])}function* () { try { `
    + `for (let i = 0; i < ${below(4)}; i++) { log('${name} yield'); yield '${name}' + i; } `
    + `${sometimes(6, `throw ${failure(name, 1)};`)} } finally { log('${name} finally'); } })()`;

  /** @typedef {((name: string) => string)[]} Makers */
  /** @type {Makers} */
  const sources = [
    (name) => `new Readable({ ${common(name)}${reads(name)}${sometimes(5, "encoding: 'utf8'")} })`,
    (name) => `new Readable({ ${common(name)}${reads(name)} })`,
    (name) => `Readable.from(${pick([generator(name), generator(name), "['x', 'y', 'z']", "['x', Promise.resolve('y')]"])})`,
  ];
  /** @type {Makers} */
  const middles = [
    (name) => `new PassThrough({ ${common(name)} })`,
    (name) => `new Transform({ ${common(name)}${sometimes(2, hook(name, 'flush'))}transform(chunk, _, done) { `
      + `log('${name} transform', chunk); ${sometimes(4, "this.push('*');")} ${later()}(() => done(${failure(name)}, chunk)); } })`,
    (name) => `new Duplex({ ${common(name)}${reads(name)}${writes(name)}${sometimes(3, 'allowHalfOpen: false')} })`,
  ];
  /** @type {Makers} */
  const sinks = [(name) => `new Writable({ ${common(name)}${writes(name)} })`];

  /** @param {Makers} makers @returns {string} the name of a new stream */
  function make(makers) {
    const name = `s${streams++}`;
    const types = ['error', 'close', 'end', 'finish', 'drain', 'pause', 'resume', 'unpipe'].filter(() => below(7));
    const made = pick(makers)(name);
    lines.push(`const ${name} = watch('${name}', ${made}, ${JSON.stringify(types)});`);
    if (!below(5)) lines.push(`finished(${name}, note('${name} finished'));`);
    if (!below(10)) act(`${name}.destroy(${failure(name, 2)})`);
    return name;
  }

  /** @param {string} statement to run now or somewhat later */
  function act(statement) {
    lines.push(`${later()}(() => ${later()}(() => { ${statement}; }));`);
  }

  const visitor = () => `${pick(['async ', ''])}(x) => { log('visit', x); return ${pick(['x', 'x', '[x]', 'new Promise(turn).then(() => x)'])}; }`;
  const settled = ".then(note('resolved'), note('rejected'))";
  const concurrency = () => `{ concurrency: ${1 + below(3)} }`;
  const loop = (/** @type {string} */ chunks) => `(async () => { for await (const x of ${chunks}) { log('item', x); `
    + `${pick(['', '', 'break;', 'await new Promise(turn);'])} } })()${settled}`;

  /** @param {string} name */
  function consume(name) {
    const operator = () => pick([`map(${visitor()}, ${concurrency()})`, `filter(${visitor()})`, 'take(2)', 'drop(1)', 'flatMap((x) => [x, x])']);
    act(pick([
      () => `${name}.on('data', note('data'))`,
      () => `${name}.on('data', (x) => { log('data', x); ${name}.pause(); ${later()}(() => ${name}.resume()); })`,
      () => `${name}.on('readable', () => { log('readable'); for (let x; (x = ${name}.read(${pick(['', '', '1', '3'])})) !== null;) log('got', x); })`,
      () => `${name}.once('readable', () => { const x = ${name}.read(); log('got', x); if (x) ${name}.unshift(x); ${name}.on('data', note('data')); })`,
      () => loop(name),
      () => `${name}.${operator()}.toArray()${settled}`,
      () => `${name}.${pick(['forEach', 'some', 'every', 'find', 'reduce'])}(${visitor()})${settled}`,
      () => `require('stream/consumers').text(${name})${settled}`,
      () => `${name}.resume()`,
      () => loop(`require('readline').createInterface({ input: ${name} })`),
    ])());
    if (!below(5)) act(pick([`${name}.pause()`, `${name}.resume()`, `log('got', ${name}.read())`]));
  }

  /** @param {string} name */
  function feed(name) {
    const write = () => `log('wrote', ${name}.write('w${below(100)}'${sometimes(2, ", note('written')")}))`;
    const step = () => pick([write, write, write, write, () => `${name}.cork()`, () => `${name}.uncork()`])();
    for (let i = below(3); i >= 0; i--) act(Array.from({ length: 1 + below(3) }, step).join('; '));
    act(`turn(() => ${name}.end(${pick(['', "'last'", "note('ended')", "'last', note('ended')"])}))`.replace('turn', later()));
  }

  const stage = () => below(3) ? make(middles) : "async function* (all) { for await (const x of all) { log('stage', x); yield x; } }";
  const drain = "async (all) => { for await (const x of all) log('drained', x); return 'value'; }";
  const stages = () => [
    below(4) ? make(sources) : generator('g'), ...Array.from({ length: below(3) }, stage), below(4) ? make(sinks) : drain,
  ].join(', ');
  pick([
    () => consume(make(sources)),
    () => consume(make([() => `Duplex.from(${make(sources)})`])),
    () => feed(make(sinks)),
    () => {
      const name = make(middles);
      feed(name);
      consume(name);
    },
    () => {
      const [source, middle, sink] = [make(sources), make(middles), make(sinks)];
      act(`${source}.pipe(${middle}).pipe(${sink}${sometimes(6, ', { end: false }')})`);
      if (!below(3)) act(`${source}.pipe(${make(sinks)})`);
      if (!below(5)) act(`${source}.unpipe(${pick([middle, ''])})`);
    },
    () => {
      const name = make([pick([
        () => `stream.compose(${stage()}, ${stage()})`,
        () => `Duplex.from({ readable: ${make(sources)}, writable: ${make(sinks)} })`,
      ])]);
      feed(name);
      consume(name);
    },
    () => act(`pipeline(${stages()}, note('pipeline'))`),
    () => act(`stream.promises.pipeline(${stages()})${settled}`),
  ])();
  return `${PRELUDE}\n${lines.join('\n')}\nclock('tick', tick, 6);\nclock('job', job, 12);\nclock('turn', turn, 4);\n`;
}
