// skip node10: its streams differ
const zlib = require('zlib');
const { promisify } = require('util');
const text = Array.from({ length: 9000 }, (_, i) => i).join();
const show = (name, f) => {
  try { console.log(name, f()); } catch (e) { console.log(name, e.code, e.errno, e.message); }
};
for (const [pack, unpack] of [['gzip', 'unzip'], ['deflate', 'unzip'], ['deflateRaw', 'inflateRaw'], ['brotliCompress', 'brotliDecompress']]) {
  const packed = zlib[`${pack}Sync`](text);
  show(pack, () => String(zlib[`${unpack}Sync`](packed)) === text);
  show('cut', () => zlib[`${unpack}Sync`](packed.subarray(0, 100)));
}
show('members', () => String(zlib.gunzipSync(Buffer.concat([zlib.gzipSync('a'), zlib.gzipSync('b'), Buffer.alloc(3)]))));
show('junk', () => zlib.gunzipSync('junk'));
show('limit', () => zlib.gunzipSync(zlib.gzipSync(text), { maxOutputLength: 10 }));
show('level', () => zlib.gzipSync('', { level: 10 }));
show('crc', () => zlib.crc32('hello'));
const watch = (stream, name) => new Promise((resolve) => {
  for (const event of ['finish', 'end', 'error', 'close']) stream.on(event, () => console.log(name, event));
  stream.on('close', resolve);
});
(async () => {
  const gzip = zlib.createGzip().on('data', () => console.log('gzip data'));
  gzip.write('a', () => console.log('written'));
  gzip.flush(() => {
    console.log('flushed');
    gzip.end('b');
  });
  await watch(gzip, 'gzip');
  const gunzip = zlib.createGunzip().on('data', (chunk) => console.log('gunzip', chunk.length));
  await watch(gunzip.end(await promisify(zlib.gzip)(text)), 'gunzip');
  await watch(zlib.createInflate().end('junk').resume(), 'junk');
})();
