// skip node10: no rm
const fs = require('fs'), { inspect } = require('util');
const top = 'forms.tmp', at = (name) => `${top}/${name}`;
function reset() {
  fs.rmSync(top, { recursive: true, force: true });
  for (const name of ['d/e/deep', 'd/b', 'empty', 'k/l']) fs.mkdirSync(at(name), { recursive: true });
  for (const name of ['f', 'g', 'd/a', 'd/e/x', 'd/b/y', 'k/l/m']) fs.writeFileSync(at(name), name);
}
const [f, g, d, no, empty] = ['f', 'g', 'd', 'no', 'empty'].map(at);
const aborted = AbortSignal.abort('why');
const calls = [
  ['readFile', d], ['readFile', no], ['readFile', at('f/x')], ['readFile', at('f/')], ['readFile', ''], ['readFile', at('no/../f')],
  ['readFile', at('d/e/../../f'), 'utf8'], ['readFile', f, 'buffer'], ['readFile', f, 'nope'], ['readFile', f, 5], ['readFile', f, null],
  ['readFile', undefined], ['readFile', {}], ['readFile', 'a\0b'], ['readFile', new URL('http://a/')], ['readFile', new URL('file://a/b')],
  ['readFile', new URL('file:///a%2Fb')], ['readFile', f, { signal: 1 }], ['readFile', f, { signal: aborted }], ['readFile', f, { flag: 'q' }],
  ['readFile', at('n'.repeat(256))],
  ['writeFile', d, ''], ['writeFile', at('no/x'), ''], ['writeFile', at('new/'), ''], ['writeFile', f, 5], ['writeFile', f, null], ['writeFile', f, {}],
  ['writeFile', f, ['a', Buffer.from('b')]], ['writeFile', f, [1]], ['writeFile', f, 'a', { flush: 1 }], ['writeFile', f, 'a', { flush: true }],
  ['writeFile', no, 'a', { signal: aborted }], ['writeFile', no, 'a', { mode: 'x' }], ['writeFile', no, 'a', { mode: -1 }],
  ['writeFile', f, 'a', { flag: 'wx' }], ['appendFile', f, 'a', { flag: 'w' }], ['appendFile', no, 'a'], ['appendFile', f, 'a', { signal: aborted }],
  ['stat', no], ['stat', no, { throwIfNoEntry: false }], ['lstat', no, { throwIfNoEntry: false }],
  ['stat', at('f/x'), { throwIfNoEntry: false }], ['lstat', at('f/x'), { throwIfNoEntry: false }],
  ['access', f], ['access', no], ['access', f, 6], ['access', f, 8], ['access', f, 'r'], ['access', f, NaN], ['access', d, 1],
  ['mkdir', d], ['mkdir', no], ['mkdir', at('no/x')], ['mkdir', at('f/x')], ['mkdir', at('d/p/q'), { recursive: true }], ['mkdir', at('p/'), { recursive: true }],
  ['mkdir', d, { recursive: true }], ['mkdir', f, { recursive: true }], ['mkdir', at('f/x/y'), { recursive: true }],
  ['mkdir', no, { recursive: 1 }], ['mkdir', no, { mode: 'x' }], ['mkdir', no, 'x'], ['mkdir', '', { recursive: true }],
  ['readdir', f], ['readdir', no], ['readdir', d, 'buffer'], ['readdir', d, 'hex'], ['readdir', d, { withFileTypes: true }],
  ['readdir', d, { recursive: true }], ['readdir', at('k'), { recursive: true, withFileTypes: true }], ['readdir', empty, { recursive: 1 }],
  ['readdir', Buffer.from(at('k')), { withFileTypes: true, encoding: 'buffer' }],
  ['rm', f], ['rm', no], ['rm', no, { force: true }], ['rm', empty], ['rm', d, { force: true }], ['rm', d, { recursive: true }],
  ['rm', f, { force: 1 }], ['rm', f, { maxRetries: -1 }], ['rm', f, { retryDelay: 'a' }], ['rm', f, null], ['rm', at('f/x'), { force: true }],
  ['rmdir', f], ['rmdir', d], ['rmdir', empty], ['rmdir', no], ['rmdir', at('empty/.')], ['rmdir', d, { recursive: true }],
  ['rmdir', f, { recursive: true }], ['rmdir', no, { recursive: true }], ['unlink', empty], ['unlink', no], ['unlink', f],
  ['rename', f, g], ['rename', f, f], ['rename', d, no], ['rename', d, empty], ['rename', empty, d], ['rename', d, f], ['rename', f, d],
  ['rename', d, at('d/e/z')], ['rename', at('d/e'), d], ['rename', no, f], ['rename', f, at('no/x')], ['rename', f, 1],
  ['copyFile', f, g], ['copyFile', f, f], ['copyFile', f, g, 1], ['copyFile', f, no, 3], ['copyFile', d, no], ['copyFile', d, g], ['copyFile', f, d],
  ['copyFile', no, f], ['copyFile', f, g, 8], ['copyFile', f, null],
];
const tree = () => fs.readdirSync(top, { recursive: true }).sort()
  .map((name) => fs.statSync(at(name)).isFile() ? `${name}=${fs.readFileSync(at(name))}` : name);
const result = (value) => inspect(value).replace(/\s+/g, ' ').replace(/'\/.*forms.tmp/, "'/.../forms.tmp");
const failure = (e) => `${e.name} ${e.code} ${e.message} (${Object.keys(e)})`.replace(/n{256}/, 'n...');
const forms = {
  sync: async (name, args) => result(fs[`${name}Sync`](...args)),
  callback: (name, args) => new Promise((resolve) => {
    fs[name](...args, (error, ...values) => resolve(error ? `gives ${failure(error)}` : result(values)));
  }),
  promise: (name, args) => fs.promises[name](...args).then(result),
};
(async () => {
  for (const [index, [name, ...args]] of calls.entries()) {
    for (const form in forms) {
      reset();
      const before = tree(), outcome = await forms[form](name, args).catch(failure), after = tree();
      const changes = [...before.filter((x) => !after.includes(x)).map((x) => `-${x}`), ...after.filter((x) => !before.includes(x))];
      console.log(index, name, form, outcome, changes.join(' '));
    }
  }
  for (const name of ['readFile', 'writeFile', 'stat', 'lstat', 'mkdir', 'rmdir', 'readdir', 'access', 'unlink', 'rename', 'copyFile']) {
    try { fs[name](f, name === 'mkdir' ? {} : g); } catch (error) { console.log(name, error.code); }
  }
  for (const bigint of [false, true]) {
    const stats = fs.statSync(f, { bigint });
    console.log(stats.constructor.name, `${Object.keys(stats)}`, stats.size, stats.isFile(), stats.isFIFO(), stats.mtime instanceof Date);
    console.log(Math.abs(Date.now() - Number(stats.mtimeMs)) < 5000, stats instanceof fs.Stats);
  }
  console.log(JSON.stringify(fs.constants), fs.existsSync({}), fs.existsSync(''));
  fs.rmSync(top, { recursive: true });
})();
