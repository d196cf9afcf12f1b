// skip node10: no rm
const fs = require('fs');
const { promisify } = require('util');
const top = 'descriptors.tmp', at = (name) => `${top}/${name}`;
const show = (name, f) => {
  try { console.log(name, f()); } catch (e) { console.log(name, e.code, e.syscall); }
};
fs.rmSync(top, { recursive: true, force: true });
fs.mkdirSync(at('d/e'), { recursive: true });
const fd = fs.openSync(at('a'), 'w+');
show('write', () => [fs.writeSync(fd, 'héllo'), fs.writeSync(fd, Buffer.from('xyz'), 1, 2, 8), fs.writevSync(fd, [Buffer.from('!')])]);
show('read', () => { const b = Buffer.alloc(12); return [fs.readSync(fd, b, { position: 0 }), b.toString('hex')]; });
show('too long', () => fs.readSync(fd, Buffer.alloc(2), 0, 3));
show('truncate', () => (fs.ftruncateSync(fd, 3), fs.fstatSync(fd).size));
fs.closeSync(fd);
show('closed', () => fs.closeSync(fd));
show('link', () => (fs.linkSync(at('a'), at('b')), fs.statSync(at('a')).nlink));
show('symlink', () => (fs.symlinkSync('d/e', at('s')), [fs.readlinkSync(at('s')), fs.lstatSync(at('s')).isSymbolicLink()]));
for (const real of [fs.realpathSync, fs.realpathSync.native]) {
  show('realpath', () => real(at('s')).split('/').slice(-3));
  show('missing', () => real(at('no')));
}
show('through', () => fs.readdirSync(at('s/..')));
show('no link', () => fs.readlinkSync(at('a')));
show('circle', () => (fs.symlinkSync('c', at('c')), fs.realpathSync(at('c'))));
show('times', () => (fs.utimesSync(at('a'), 1000, new Date(2e6)), [fs.statSync(at('b')).atimeMs, fs.statSync(at('b')).mtimeMs]));
show('chmod', () => (fs.chmodSync(at('a'), '600'), fs.statSync(at('a')).mode.toString(8)));
show('mkdtemp', () => fs.mkdtempSync(at('d/t-')).length);
show('cp folder', () => fs.cpSync(at('d'), at('f')));
show('cp', () => (fs.cpSync(at('d'), at('f/g'), { recursive: true }), fs.readdirSync(at('f/g')).length));
(async () => {
  const names = [];
  for await (const entry of await fs.promises.opendir(top)) names.push(entry.name + (entry.isDirectory() ? '/' : ''));
  console.log(names.sort().join(' '));
  const handle = await fs.promises.open(at('h'), 'a+');
  await handle.appendFile('one\ntwo\n');
  console.log(await handle.write('three'));
  console.log((await promisify(fs.read)(handle.fd, Buffer.alloc(3), 0, 3, 4)).buffer.toString());
  handle.on('close', () => console.log('handle closes'));
  for await (const chunk of handle.createReadStream({ start: 0, highWaterMark: 8 })) console.log(JSON.stringify(`${chunk}`));
  const out = fs.createWriteStream(at('w'), { highWaterMark: 2 });
  for (const name of ['open', 'ready', 'drain', 'finish', 'close']) out.on(name, () => console.log(name, out.bytesWritten));
  console.log(out.write('abc', () => console.log('written')), out.write('d'));
  await new Promise((resolve) => out.once('drain', () => out.end('e').on('close', resolve)));
  const early = fs.createReadStream(at('w')).destroy();
  await new Promise((resolve) => early.on('open', () => console.log('opens all the same')).on('close', resolve));
  fs.rmSync(top, { recursive: true });
})();
