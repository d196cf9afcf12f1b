// Packs the data of package cldr: node generate.mjs OUT.zip
//
// An entry, LOCALE/PART or shared/PART, has a line for each text: a path, a tab and the text. A locale's has only what
// differs from its parent's, with no text for a path that the parent alone has. Entries and lines are in order.
import { writeFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { complete, parentOf, ROOT } from './locales.mjs';
import * as part from './parts.mjs';
import * as shared from './shared.mjs';

/** @typedef {import('./read.mjs').Table} Table */

/** @type {(table: Table, parent?: Table) => string} */
const lines = (table, parent = {}) =>
  Object.keys({ ...table, ...parent })
    .filter((path) => table[path] !== parent[path])
    .sort()
    .map((path) => `${path}\t${table[path] ?? ''}\n`)
    .join('');

// BROWSERS: everyday texts that Chromium 156 has otherwise.
/** @type {Record<string, Table>} */
const overrides = {
  'en-IE/calendar': { 'periods/abbreviated/am': 'a.m.', 'periods/abbreviated/pm': 'p.m.' },
  'fr-CH/numbers': { 'latn/group': '\u202f' },
};

const entries = Object.entries(shared).map(([name, make]) => [`shared/${name}`, lines(make())]);
for (const [name, make] of Object.entries(part).filter(([, value]) => typeof value === 'function')) {
  const tableOf = (locale) => ({ ...make(locale), ...overrides[`${locale}/${name}`] });
  const tables = Object.fromEntries([ROOT, ...complete].map((locale) => [locale, tableOf(locale)]));
  entries.push([`${ROOT}/${name}`, lines(tables[ROOT])]);
  entries.push(...complete.map((locale) => [`${locale}/${name}`, lines(tables[locale], tables[parentOf(locale)])]));
}
const files = entries
  .filter(([, text]) => text !== '')
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([name, text]) => [name, strToU8(text)]);
// A zip has local times, so this one is the same in every zone.
writeFileSync(process.argv[2], zipSync(Object.fromEntries(files), { level: 9, mtime: new Date(2000, 0, 1) }));
