// Reads the standards' IDL into one table of definitions, with partial ones merged.
import { readFileSync } from 'node:fs';
import webref from '@webref/idl';
import { parse } from 'webidl2';

/** @param {string} name of a file beside this one */
const readBeside = (name) => readFileSync(new URL(name, import.meta.url), 'utf8');

/**
 * @typedef {object} Definition an interface, mixin, dictionary, enumeration, typedef or callback
 * @property {any} node as webidl2 parses it
 * @property {boolean} listed whether a standard in standards.txt defines it
 * @property {boolean} [added] whether additions.idl does
 * @property {{node: any, listed: boolean}[]} members with those of its partial definitions
 * @property {string[]} mixins
 */

/** @returns {Promise<Map<string, Definition>>} */
export async function readDefinitions() {
  const standards = readBeside('standards.txt').split(/\s+/);
  const files = Object.entries(await webref.parseAll());
  const nodes = files.flatMap(([name, file]) => file.map((node) => ({ node, listed: standards.includes(name) })));
  const overrides = parse(readBeside('additions.idl')).map((node) => ({ node, listed: true, added: true }));

  const definitions = new Map();
  for (const entry of [...nodes, ...overrides]) {
    if (entry.node.name && !entry.node.partial) definitions.set(entry.node.name, { ...entry, members: [], mixins: [] });
  }
  for (const { node, listed, added } of [...nodes, ...overrides]) {
    const definition = definitions.get(node.target ?? node.name);
    const members = (node.type === 'includes' ? definitions.get(node.includes).node : node).members ?? [];
    if (added) {
      const isReplaced = (old) => members.some(({ name, type }) => name === old.name && type === old.type);
      definition.members = definition.members.filter((member) => !isReplaced(member.node));
    }
    if (node.type === 'includes') definition.mixins.push(node.includes);
    else definition.members.push(...members.map((member) => ({ node: member, listed })));
  }
  return definitions;
}

/**
 * @param {string} file the recording of Chromium's surface
 * @returns {Map<string, string>} where each path is exposed: "window", "worker" or "both"
 */
export function readSurface(file) {
  return new Map(readFileSync(file, 'utf8').split('\n').map((line) => line.split('\t')));
}

/**
 * @param {any} node
 * @param {string} name
 * @returns {any} the extended attribute, or undefined
 */
export const extended = (node, name) => node.extAttrs.find((attribute) => attribute.name === name);

/**
 * @param {any} attribute an extended attribute, or undefined
 * @returns {string[]} what stands after its "="
 */
export function valuesOf(attribute) {
  const value = attribute?.rhs?.value ?? [];
  return (Array.isArray(value) ? value.map((item) => item.value) : [value]).map((text) => text.replaceAll('"', ''));
}
