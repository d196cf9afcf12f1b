const { StringDecoder } = require('string_decoder');

let state = 1;
const below = (n) => (state = state * 48271 % 2147483647) % n;
const bytes = [0x41, 0x00, 0x80, 0xbf, 0xc3, 0xa9, 0xe2, 0x82, 0xac, 0xf0, 0x9f, 0x98, 0xd8, 0x3d, 0xdc, 0xff, 0xed];
for (const encoding of ['utf8', 'UCS-2', 'base64', 'base64url', 'hex', 'binary', 'ascii']) {
  for (let round = 0; round < (/^u/i.test(encoding) ? 40 : 3); round++) {
    const decoder = new StringDecoder(encoding);
    const chunks = [0, 1, 2, 3].map(() => Buffer.from(Array.from({ length: below(5) }, () => bytes[below(bytes.length)])));
    const texts = [...chunks.map((chunk) => decoder.write(chunk)), decoder.end()];
    console.log(decoder.encoding, chunks.map((chunk) => chunk.toString('hex')).join(), texts.map(escape).join());
  }
}
for (const wrong of [() => new StringDecoder('x'), () => new StringDecoder().write(1)]) {
  try { wrong(); } catch (error) { console.log(error.code, error.message); }
}
