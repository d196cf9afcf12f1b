// skip node10: no exports, imports or import()
const inside = require('./support/modules/inside.cjs');
const report = (error) => `${error.name} ${error.code} ${error.message.split('\n')[0].replaceAll(/\/\S*support\//g, '')}`;
const names = [
  'app', 'app/lib/one', 'app/lib/hidden', 'app/lib/absent', 'app/lib/../plain', 'app/escape', 'app/other',
  '#dual', '#sync', '#lib/one.js', '#self', '#absent', '#', './lib', './plain', './data.json', 'absent', 'node:absent',
];
(async () => {
  for (const name of names) {
    try { console.log('require', name, Object.keys(inside.require(name))); } catch (error) { console.log(report(error)); }
    await inside.import(name).then((m) => console.log('import', name, Object.keys(m)), (error) => console.log(error.code));
  }
})();
