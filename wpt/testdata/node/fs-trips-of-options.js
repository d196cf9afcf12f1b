// skip node10: no rm
const fs = require('fs');
const top = 'trips.tmp', at = (name) => `${top}/${name}`;
const big = Buffer.alloc(600 * 1024);
const calls = [
  ['readFile', 'z'], ['readFile', 'd'], ['readFile', 'big'], ['writeFile', 'n', ''], ['writeFile', 'n', big], ['writeFile', 'n', 'a', { flush: true }],
  ['writeFile', 'z', 'a', { flag: 'r' }], ['writeFile', 'z', 'a', { flag: 'wx' }], ['rm', 'z'], ['rm', 'no', { force: true }],
  ['rm', 'd', { recursive: true }], ['rmdir', 'd', { recursive: true }], ['mkdir', 'a/b/c', { recursive: true }], ['mkdir', 'd', { recursive: true }],
  ['readdir', '.', { recursive: true }],
];
// Lets the thread pool finish before the next poll phase.
function block() {
  const end = Date.now() + 40;
  while (Date.now() < end);
}
async function count(form, [name, file, ...rest], eachTurn = () => {}) {
  fs.rmSync(top, { recursive: true, force: true });
  for (const folder of ['d/e', 'k']) fs.mkdirSync(at(folder), { recursive: true });
  for (const [name, data] of [['z', ''], ['d/g', 'g'], ['big', file === 'big' ? big : '']]) fs.writeFileSync(at(name), data);
  await new Promise(setImmediate);
  let outcome, turns = 0;
  const done = (error) => { outcome = error ? error.code : 'ok'; };
  if (form === 'callback') fs[name](at(file), ...rest, done);
  else fs.promises[name](at(file), ...rest).then(() => done(), done);
  for (; !outcome; turns++) {
    eachTurn(turns);
    block();
    await new Promise(setImmediate);
  }
  return `${form} ${name} ${file}: ${outcome} after ${turns}`;
}
(async () => {
  for (const form of ['callback', 'promise']) {
    for (const call of calls) console.log(await count(form, call));
    for (const call of [['readFile', 'd/g'], ['writeFile', 'd/g', 'new']]) {
      for (const when of [-1, 0, 1, 2]) {
        const controller = new AbortController();
        if (when < 0) controller.abort();
        const line = await count(form, [...call, { signal: controller.signal }], (turn) => turn === when && controller.abort());
        console.log(`abort in turn ${when}, ${line}, leaves '${fs.readFileSync(at('d/g'))}'`);
      }
    }
  }
  fs.rmSync(top, { recursive: true });
})();
