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
const consumers = require('stream/consumers');
const webSource = () => new ReadableStream({ start(c) { c.enqueue('a'); c.enqueue('b'); c.close(); }, cancel: note('cancel') });
const webSink = () => new WritableStream({ write: note('web write'), close: note('web close'), abort: note('web abort') });

each([
  () => watch('node', Readable.fromWeb(webSource())).on('data', note('data')),
  () => watch('node', Readable.fromWeb(webSource())).destroy(new Error('stop')),
  () => watch('node', Readable.fromWeb(new ReadableStream({ pull(c) { c.error(new Error('bad')); } }))).resume(),
  async () => { for await (const x of Readable.toWeb(watch('node', Readable.from(['a', 'b'])))) note('item')(x); },
  () => Readable.toWeb(watch('node', new Readable({ read() {} }))).cancel(new Error('stop')),
  () => { const s = watch('node', Writable.fromWeb(webSink())); s.write('a'); s.write('b'); s.end('c'); },
  () => watch('node', Writable.fromWeb(webSink())).destroy(new Error('stop')),
  () => webSource().pipeTo(Writable.toWeb(sink())).then(note('piped')),
  () => watch('node', Duplex.fromWeb(new TransformStream())).on('data', note('data')).end('a'),
  () => webSource().pipeThrough(Duplex.toWeb(watch('node', new PassThrough()))).pipeTo(webSink()),
  () => stream.promises.pipeline(webSource(), new TransformStream(), sink()).then(note('done')),
  () => stream.promises.pipeline(Readable.from(['a']), webSink()).then(note('done')),
  async () => { const s = webSource(); stream.finished(s, note('finished')); await consumers.text(s).then(note('text')); console.log(stream.isDisturbed(s), stream.isReadable(s), stream.isErrored(s)); },
  () => stream.addAbortSignal(AbortSignal.abort(), new ReadableStream()).getReader().read(),
  async () => { for (const name of ['buffer', 'json', 'bytes']) console.log(await consumers[name](Readable.from(['[1', ']']))); },
]);
