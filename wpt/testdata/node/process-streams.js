const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const { Readable, pipeline } = require('stream');
process.env.N = 1;
show(() => [process.env.N, process.stdout.isTTY, process.stdout.fd, process.stdout.writable, require('tty').isatty(1), require('os').EOL]);
show(() => { process.exitCode = 'x'; });
process.nextTick(() => console.log('tick before'));
show(() => process.stdout.write('6869210a', 'hex', () => console.log('written')));
process.nextTick(() => console.log('tick after'));
process.on('SIGTERM', (name, number) => {
  console.log(name, number);
  process.stdin.on('end', () => {
    console.log('end of input');
    pipeline(Readable.from(['a\n', 'b\n']), process.stdout, (e) => { console.log('piped', e); clearTimeout(alive); });
  }).resume();
});
const alive = setTimeout(() => {}, 1000);
setImmediate(() => console.log('immediate'));
show(() => process.kill(process.pid));
process.on('exit', () => console.log('done'));
