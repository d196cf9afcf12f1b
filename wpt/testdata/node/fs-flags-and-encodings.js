const fs = require('fs');
const show = (name, f) => { try { console.log(`${name} ${f()}`); } catch (e) { console.log(`${name} ${e.code} ${e.errno} ${e.syscall} ${e.path}`); } };
for (const flag of ['r', 'r+', 'rs+', 'w', 'wx', 'w+', 'wx+', 'a', 'ax', 'a+', 'ax+', 'as', 'as+', 'z', fs.constants.O_WRONLY | fs.constants.O_CREAT]) {
  for (const there of [true, false]) {
    const reset = () => there ? fs.writeFileSync('flags.tmp', 'old text') : fs.existsSync('flags.tmp') && fs.unlinkSync('flags.tmp');
    for (const write of ['writeFileSync', 'appendFileSync']) {
      reset();
      show(`${write} ${flag} ${there}`, () => { fs[write]('flags.tmp', 'new', { flag }); return fs.readFileSync('flags.tmp', 'utf8'); });
    }
    reset();
    show(`read ${flag} ${there}`, () => fs.readFileSync('flags.tmp', { flag }).length);
  }
}
for (const encoding of ['utf8', 'UTF-8', 'latin1', 'binary', 'ascii', 'utf16le', 'ucs2', 'hex', 'base64', 'base64url']) {
  if (!Buffer.isEncoding(encoding)) continue;
  fs.writeFileSync('flags.tmp', 'c0fFé-_x€', encoding);
  console.log(`${encoding} ${fs.readFileSync('flags.tmp', 'hex')}`);
  fs.writeFileSync('flags.tmp', Buffer.from([0x61, 0xfb, 0xff, 0x3e, 0x41]));
  console.log(`${encoding} ${escape(fs.readFileSync('flags.tmp', { encoding }))}`);
}
fs.writeFileSync('flags.tmp', new DataView(new Uint16Array([0x6261, 0x6463]).buffer, 1));
console.log(fs.readFileSync(Buffer.from('flags.tmp'), 'utf8'), fs.existsSync(require('url').pathToFileURL('flags.tmp')));
fs.unlinkSync('flags.tmp');
for (const mode of [0o600, '640', 0o711]) {
  fs.writeFileSync('flags.tmp', '', { mode });
  fs.writeFileSync('flags.tmp', '', { mode: 0o700 });
  fs.mkdirSync('flags-dir.tmp', { mode });
  console.log(`${fs.statSync('flags.tmp').mode.toString(8)} ${fs.statSync('flags-dir.tmp').mode.toString(8)}`);
  show('X_OK', () => fs.accessSync('flags.tmp', fs.constants.X_OK));
  fs.unlinkSync('flags.tmp');
  fs.rmdirSync('flags-dir.tmp');
}
