const readline = require('readline');
const promises = require('readline/promises');
const { PassThrough, Readable, Writable } = require('stream');

const turn = () => new Promise(setImmediate);
const output = new Writable({ write(chunk, _, done) { console.log('out', JSON.stringify(String(chunk))); done(); } });
function open(api, options) {
  const input = new PassThrough();
  const reader = api.createInterface({ input, output, ...options });
  for (const type of ['line', 'pause', 'resume', 'close']) reader.on(type, (line) => console.log(type, escape(line)));
  return { input, reader };
}
function attempt(f) {
  try { f(); console.log('allowed'); } catch (error) { console.log(error.code, error.message); }
}

(async () => {
  let { input, reader } = open(readline, { crlfDelay: Infinity });
  for (const chunk of ['a\r', '\nb\n\nc', 'd\re\u2028f', Buffer.from([0xc3]), Buffer.from([0xa9, 10]), 'rest']) input.write(chunk);
  input.end();
  await turn();
  for (const name of ['pause', 'resume', 'prompt', 'close']) attempt(() => reader[name]());
  attempt(() => reader.write('x'));
  attempt(() => reader.question('?', () => {}));

  ({ input, reader } = open(readline, { prompt: '$ ' }));
  reader.prompt();
  reader.question('first? ', (answer) => console.log('answer', answer));
  reader.question('second? ', (answer) => console.log('lost', answer));
  input.write('one\ntwo\n');
  await turn();
  reader.pause();
  reader.write('typed\n');
  reader.question('last? ', (answer) => console.log('answer', answer));
  input.end('no newline');
  await turn();

  ({ input, reader } = open(promises));
  const controller = new AbortController();
  reader.question('never? ', { signal: controller.signal }).catch((error) => console.log(error.name, error.code));
  controller.abort();
  setImmediate(() => input.write('yes\nmore\n'));
  console.log(await reader.question('now? '), reader.getPrompt());
  reader.close();

  const lines = readline.createInterface({ input: Readable.from(['1\n2\n', '3\n4']) });
  lines.on('close', () => console.log('closed'));
  for await (const line of lines) {
    process.nextTick(console.log, 'tick');
    queueMicrotask(() => console.log('job'));
    console.log(line);
  }
  const left = readline.createInterface({ input: Readable.from(['1\n2\n', '3\n4']) });
  left.on('close', () => console.log('left closed'));
  for await (const line of left) if (line) break;
  console.log('left', left.closed);
  await turn();

  const many = readline.createInterface({ input: Readable.from(['x\n'.repeat(1500), 'y\n']) });
  let count = 0;
  for (const type of ['pause', 'resume']) many.on(type, () => console.log(type, count));
  for await (const line of many) count += line.length;

  const broken = new Readable({ read() { this.destroy(new Error('broken')); } });
  try { for await (const line of readline.createInterface(broken)) console.log(line); } catch (error) { console.log(error.message); }

  readline.cursorTo(output, 1, 2);
  readline.moveCursor(output, -1, 2);
  readline.clearLine(output, 0, () => console.log('cleared'));
  await new promises.Readline(output).cursorTo(3).clearScreenDown().commit();
})();
