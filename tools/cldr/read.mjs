// Reads CLDR's JSON.
import { existsSync, readFileSync } from 'node:fs';

/** @typedef {Record<string, any>} Tree */
/** @typedef {Record<string, string>} Table texts by their paths, which have "/" between the steps */

/**
 * @param {string} path from the name of a package, with no extension
 * @returns {Tree | undefined}
 */
export function read(path) {
  const file = new URL(`node_modules/${path}.json`, import.meta.url);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

/** @type {(name: string) => Tree} */
export const supplemental = (name) => read(`cldr-core/supplemental/${name}`).supplemental;

/** @type {(area: string, locale: string, file: string) => Tree | undefined} */
export const main = (area, locale, file) => read(`cldr-${area}-full/main/${locale}/${file}`)?.main[locale];

/**
 * @param {Tree | undefined} tree
 * @param {string} [prefix]
 * @returns {[string, string][]} the leaves, with their paths
 */
function leaves(tree, prefix = '') {
  return Object.entries(tree ?? {}).flatMap(([key, value]) => {
    const leaf = value?._value ?? value;
    return typeof leaf === 'string' ? [[prefix + key, leaf]] : leaves(leaf, `${prefix}${key}/`);
  });
}

/**
 * @param {Tree | undefined} tree
 * @param {...[RegExp, string]} rules each matches whole paths, and says what they become
 * @returns {Table} the leaves that a rule matches
 */
export function pick(tree, ...rules) {
  const table = {};
  for (const [path, text] of leaves(tree)) {
    const rule = rules.find(([pattern]) => pattern.test(path));
    if (rule) table[path.replace(...rule)] = text;
  }
  return table;
}

/** @type {<T>(tree: Tree, convert: (value: any, key: string) => T) => Record<string, T>} */
export const mapValues = (tree, convert) =>
  Object.fromEntries(Object.entries(tree).map(([key, value]) => [key, convert(value, key)]));
