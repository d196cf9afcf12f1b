const stream = require('stream');
const { Readable, Writable, Duplex, Transform, pipeline, finished, compose } = stream;

const report = (error) => console.log(error?.name, error?.code, error?.message);
const sink = (options) => new Writable({ write: (chunk, _, done) => done(), ...options }).on('error', report);
const source = () => new Readable({ read() {} }).on('error', report);
const misuses = [
  () => sink().write(null), () => sink().write(1), () => sink().write('x', 'nope'), () => sink().pipe(sink()),
  () => sink().end().end(report), () => sink().destroy().write('x', report), () => sink().destroy().end(report),
  () => sink({ write(chunk, _, done) { done(); done(); } }).write('x'), () => sink({ highWaterMark: -1 }),
  () => new Duplex({ readableHighWaterMark: 'x' }), () => new Writable().write('x'), () => new Transform().write('x'),
  () => new Readable().on('error', report).resume(), () => source().push({}), () => source().read(2 ** 31),
  () => { const s = source(); s.push(null); s.push('x'); }, () => Readable.from(1),
  () => Readable.from([null]).on('error', report).resume(), () => pipeline(source(), report), () => pipeline(source(), sink()),
  () => pipeline(() => 1, sink(), report), () => pipeline(source(), () => 1, report), () => pipeline(source(), () => 1, sink(), report),
  () => finished({}, report), () => finished(source()), () => compose(), () => Duplex.from(1), () => Duplex.from(() => 1),
  () => source().map(1), () => source().take(-1), () => source().map(String, { concurrency: 0 }),
  () => Readable.from([]).reduce(String).catch(report), () => Readable.fromWeb({}), () => Readable.toWeb({}), () => Writable.toWeb({}),
  () => stream.addAbortSignal(AbortSignal.abort(), source()), () => stream.addAbortSignal({}, source()),
  () => stream.promises.pipeline(source(), sink(), { signal: AbortSignal.abort() }).catch(report),
  () => finished(source(), { signal: AbortSignal.abort() }, report),
  () => source()[Symbol.asyncDispose]().then(report),
  () => pipeline(Readable.from('a'), async function* (all) { yield* all; }, report).on('data', console.log).on('error', report),
];
(async () => {
  for (const [index, misuse] of misuses.entries()) {
    console.log(index);
    try { misuse(); } catch (error) { report(error); }
    await new Promise(setImmediate);
  }
})();
