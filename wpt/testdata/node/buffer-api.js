const buffer = require('buffer');
const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
for (const e of ['utf8', 'ucs2', 'latin1', 'ascii', 'base64', 'base64url', 'hex', 'nope']) {
  show(() => Buffer.from('a1é€😀\ud800 b2==', e));
  show(() => JSON.stringify(Buffer.from([0, 0xd8, 0xf0, 0x9f, 0x98, 65, 255]).toString(e)));
  show(() => Buffer.byteLength('aé€=', e));
}
const b = Buffer.alloc(10, 'abc');
show(() => [b, b.slice(1, -1), b.subarray(8), b.map((x) => x + 1), Buffer(2), b.constructor.name]);
show(() => [b.indexOf('bc', 2), b.lastIndexOf('bc', -5), b.indexOf(99), b.includes('x'), b.indexOf('', 99)].join());
show(() => [b.write('€€', 5), b.toString(), b.copy(b, 1, 0, 3), b.toString('latin1', 0, 5)]);
show(() => [b.writeInt16BE(-2), b.readUInt16LE(), b.writeIntLE(-123456789012, 1, 6), b.readIntLE(1, 6), b]);
show(() => [b.writeDoubleBE(0.1, 2), b.readBigUInt64BE(2), b.readFloatLE(1), b.swap16()]);
show(() => b.writeUInt8(256));
show(() => b.writeUIntBE(2 ** 48, 0, 6));
show(() => b.writeBigInt64LE(2n ** 63n));
show(() => b.readUInt32BE(7));
show(() => Buffer.alloc(1).readUInt32BE());
show(() => Buffer.alloc(-1));
show(() => Buffer.concat([b, 'x']));
show(() => Buffer.concat([b, b], 12));
show(() => [Buffer.from({ type: 'Buffer', data: [1] }), Buffer.from(new String('a')), Buffer.from(new Uint16Array([258]))]);
show(() => Buffer.from(new ArrayBuffer(4), 1, 9));
show(() => [Buffer.compare(b, Buffer.of(1)), buffer.isUtf8(b), buffer.transcode(Buffer.from('é€'), 'utf8', 'latin1')]);
console.log('done');
