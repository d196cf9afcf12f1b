const web = require('node:stream/web');

async function show(name, f) {
  try {
    console.log(`${name}: ${JSON.stringify(await f())}`);
  } catch (e) {
    console.log(`${name} throws ${e?.name ?? e}`);
  }
}

(async () => {
  await show('module', () => [Object.keys(web).length, Object.keys(web).every((name) => web[name] === globalThis[name])]);
  await show('import', async () => (await import('node:stream/web')).TransformStream === TransformStream);
  await show('from an array', () => Array.fromAsync(ReadableStream.from([1, Promise.resolve(2)])));
  await show('from a string', () => Array.fromAsync(ReadableStream.from('ab')));
  await show('from a number', () => ReadableStream.from(1));
  await show('from a generator', async () => {
    const seen = [];
    async function* numbers() {
      try {
        for (let i = 0; ; i++) yield seen.push(i);
      } finally {
        seen.push('return');
      }
    }
    for await (const count of ReadableStream.from(numbers())) if (count === 2) break;
    return seen;
  });
  await show('from a bad iterator', () => ReadableStream.from({ [Symbol.asyncIterator]: () => ({ next: () => 1 }) }).getReader().read());
  await show('a transformer is cancelled', () => new Promise((cancel) => new TransformStream({ cancel }).readable.cancel('why')));
  await show('and fails', () => new TransformStream({ cancel() { throw new URIError(); } }).writable.abort());
  await show('round trip', () => new Response(new Blob(['é'.repeat(3)]).stream()
    .pipeThrough(new CompressionStream('deflate')).pipeThrough(new DecompressionStream('deflate'))).text());
  await show('any header', () => [...new Request('http://a.example/', { headers: { cookie: 'a' } }).headers]);
})();
