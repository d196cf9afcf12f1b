// skip node10: its zlib streams are not modelled
const zlib = require('zlib');

// Node closes the handle after each chunk, unless a package takes that method away.
function convert(stream, chunks) {
  const handle = stream._handle;
  handle.close = () => {};
  return Buffer.concat(chunks.map((chunk, i) => {
    stream._handle = handle;
    const flush = i + 1 < chunks.length ? zlib.constants.Z_NO_FLUSH : zlib.constants.Z_FINISH;
    return Buffer.from(stream._processChunk(chunk, flush));
  }));
}

const packed = convert(zlib.createGzip(), [Buffer.from('one '.repeat(9000)), Buffer.from('two')]);
const text = convert(zlib.createGunzip(), [packed.subarray(0, 30), packed.subarray(30)]).toString();
console.log(text.length, text.slice(-7));
