const { Worker, isMainThread } = require('node:worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename, { stdin: true, stdout: true });
  let text = '';
  worker.stdout.on('data', (chunk) => { text += chunk; }).on('end', () => console.log('end', JSON.stringify(text)));
  worker.on('exit', (code) => console.log('exit', code));
  worker.stdin.write('one ');
  worker.stdin.end('two');
} else {
  process.stdin.on('data', (chunk) => process.stdout.write(String(chunk).toUpperCase())).on('end', () => console.log('!'));
}
