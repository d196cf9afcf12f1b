const Module = require('module');
const path = require('path');
const names = (modules) => modules.map((m) => path.basename(m.filename));
console.log(Object.keys(module).join(), module.id, module.parent, module.loaded);
console.log(require.main === module, process.mainModule === module, module instanceof Module, this === exports);
console.log(require('./support/modules/lib/one'));
try { require('./support/modules/throws'); } catch (error) { console.log(error.message, names(module.children)); }
for (const name of ['node:path', 'fs/promises', './support/modules/leaf.mjs', './support/modules/lib/one/']) {
  try { console.log(name, typeof require(name)); } catch (error) { console.log(name, error.code); }
}
console.log(require.resolve('fs'), require.resolve.paths('fs'), module.paths[0] === path.join(__dirname, 'node_modules'));
console.log(path.basename(require.resolve('./one', { paths: [path.join(__dirname, 'support/modules/lib')] })));

require.extensions['.cjs'] = (m, file) => m._compile('exports.compiled = true', file);
console.log(require('./support/modules/plain'));
const load = Module._load;
Module._load = (name, ...rest) => (name === 'mocked' ? 'a mock' : load(name, ...rest));
console.log(require('mocked'));
