// skip node10: no import()
require('./support/modules/whole.mjs');
const groups = [
  ['plain.cjs'], ['plain.cjs'], ['top.mjs', 'top.mjs', 'leaf.mjs'], ['middle.mjs'], ['waits.mjs'], ['throws.mjs'],
  ['whole.mjs'], ['absent.mjs'], ['wrong-name.mjs'],
];
function next() {
  let jobs = 0;
  for (const name of groups.shift()) {
    import(`./support/modules/${name}`).then(() => console.log(name, jobs), () => console.log(name, 'fails', jobs));
  }
  const count = () => { if (++jobs < 30) Promise.resolve().then(count); };
  Promise.resolve().then(count);
  if (groups.length > 0) setImmediate(next);
}
next();
