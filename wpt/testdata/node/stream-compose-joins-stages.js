const stream = require('stream');
const { Readable, Writable, Duplex, Transform, PassThrough } = stream;

const note = (label) => (value) => console.log(label, value instanceof Error ? value.code ?? value.message : String(value));
function watch(name, s) {
  for (const type of ['error', 'end', 'finish', 'close']) s.on(type, note(`${name} ${type}`));
  return s;
}
const sink = () => watch('sink', new Writable({ objectMode: true, write(chunk, _, done) { note('write')(chunk); done(); } }));
async function each(steps) {
  for (const [index, step] of steps.entries()) {
    console.log('--', index);
    Promise.resolve(step()).catch(note('rejected'));
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}
const upper = () => watch('upper', new Transform({ transform: (chunk, _, done) => done(null, String(chunk).toUpperCase()) }));
async function* twice(all) { for await (const x of all) yield `${x}${x}`; }
const use = (s) => watch('whole', s).on('data', note('data'));

each([
  () => use(stream.compose(upper(), new PassThrough())).end('a'),
  () => use(stream.compose(upper(), twice)).end('a'),
  () => use(stream.compose(twice, upper())).end('a'),
  () => use(Readable.from(['a', 'b']).compose(twice)),
  () => use(stream.compose(['a', 'b'], upper())),
  () => watch('whole', stream.compose(upper(), sink())).end('a'),
  () => watch('whole', stream.compose(upper(), async (all) => { for await (const x of all) note('got')(x); })).end('a'),
  () => use(stream.compose(upper(), async function* (all) { for await (const x of all) throw new Error(`bad ${x}`); })).end('a'),
  () => use(stream.compose(upper(), new PassThrough())).destroy(new Error('stop')),
  () => use(Duplex.from({ readable: Readable.from(['r']), writable: sink() })).end('w'),
  () => use(Duplex.from(Promise.resolve('p'))),
  () => use(Duplex.from(twice)).end('a'),
  () => use(Duplex.from(Readable.from(['r']))),
  () => { const [a, b] = stream.duplexPair(); use(a).end('to b'); use(b).end('to a'); },
  () => { const old = new stream.Stream(); use(new Readable().wrap(old)); old.emit('data', 'x'); old.emit('end'); },
  () => { const old = new stream.Stream(); old.pipe(sink()); old.emit('data', 'x'); old.emit('end'); },
]);
