#!/usr/bin/env node
// Bundles each NAME.js of SOURCE into OUT/NAME.js, with a page that loads it and its NAME.json.
//
//   node bundle.mjs SOURCE OUT
//
// Run it from a directory where the package.json beside this file has been installed.
import fs from 'node:fs';
import path from 'node:path';
import { createRequire } from 'node:module';

const [source, out] = process.argv.slice(2);
if (!out) {
  console.error('usage: bundle.mjs SOURCE OUT');
  process.exit(2);
}
const names = fs.readdirSync(source).filter((file) => file.endsWith('.js')).map((file) => path.parse(file).name);
createRequire(process.cwd() + '/')('esbuild').buildSync({
  entryPoints: names.map((name) => path.join(source, `${name}.js`)),
  outdir: out,
  bundle: true,
  nodePaths: [path.resolve('node_modules')],
  define: {
    'process.env.NODE_ENV': '"production"',
    __VUE_OPTIONS_API__: 'true',
    __VUE_PROD_DEVTOOLS__: 'false',
    __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
  },
});
for (const name of names) {
  const page = `<!doctype html>\n<title>${name}</title>\n<div id="root"></div>\n<script src="${name}.js"></script>\n`;
  fs.writeFileSync(path.join(out, `${name}.html`), page);
  fs.writeFileSync(path.join(out, `${name}.json`), fs.readFileSync(path.join(source, `${name}.json`)));
}
