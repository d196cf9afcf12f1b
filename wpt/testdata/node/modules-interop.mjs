// skip node10: no ES modules
import { createRequire, isBuiltin } from 'node:module';
import * as star from './support/modules/star.cjs';
import * as top from './support/modules/top.mjs';
import data from './support/modules/data.json' with { type: 'json' };
import detected from './support/modules/detected.js';

const require = createRequire(new URL('./support/modules/', import.meta.url));
console.log(star, top, detected, data === require('./data.json'));
console.log(require('./detected.js'), require('./leaf.mjs'), require('./whole.mjs'));
console.log(import.meta.main, require.main, isBuiltin('node:test'), isBuiltin('test'));
console.log(import.meta.resolve('./absent.js') === new URL('absent.js', import.meta.url).href, import.meta.resolve('fs'));
console.log(await import('./support/modules/leaf.mjs?again') === await import('./support/modules/leaf.mjs'));
console.log((await import('data:text/javascript,export default 1')).default);
for (const name of ['wrong-name', 'wrong-reexport', 'uses-require', 'cycle']) {
  await import(`./support/modules/${name}.mjs`).catch((error) => console.log(error.name, error.message.split('\n')[0]));
}
for (const name of ['./waits.mjs', './throws.mjs', './throws.mjs']) {
  try { require(name); } catch (error) { console.log(error.code ?? error.message); }
}
