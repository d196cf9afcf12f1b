// skip node10: no signals
const fs = require('fs/promises');
async function jobs(name, promise) {
  let settled, count = 0;
  promise.catch((error) => { settled = error; });
  for (; !settled && count < 20; count++) await null;
  console.log(name, count, settled?.name, settled?.cause);
}
(async () => {
  const signal = AbortSignal.abort('why');
  await jobs('readFile', fs.readFile('a.tmp', { signal }));
  for (const name of ['writeFile', 'appendFile']) await jobs(name, fs[name]('a.tmp', '', { signal }));
  for (const name of ['stat', 'rm', 'mkdir', 'readdir', 'access', 'unlink', 'rename', 'copyFile', 'rmdir']) await jobs(name, fs[name](1));
  async function* parts(fails) {
    try {
      yield '61';
      await new Promise(setImmediate);
      yield new Uint8Array([98]);
      yield fails ? 5 : '63';
    } finally {
      console.log('source closed');
    }
  }
  for (const fails of [false, true]) {
    console.log(await fs.writeFile('parts.tmp', parts(fails), 'hex').catch((error) => error.code), await fs.readFile('parts.tmp', 'utf8'));
  }
  await fs.unlink('parts.tmp');
  const takers = await Promise.allSettled([1, 2, 3].map((n) => fs.writeFile('parts.tmp', `${n}`, { flag: 'wx' })));
  console.log(takers.map((taker) => taker.reason?.code ?? 'taken').sort());
  await fs.unlink('parts.tmp');
  require('fs').writeFileSync(1, 'to standard output\n');
})();
