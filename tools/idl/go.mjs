// Writes Go source.

/**
 * @param {Record<string, unknown>} fields Go expressions; those that are empty are left out
 * @returns {string} the braces of a struct literal
 */
export function struct(fields) {
  const given = Object.entries(fields).filter(([, value]) => value);
  return `{${given.map(([name, value]) => `${name}: ${value}`).join(', ')}}`;
}

/**
 * @param {string} type of the items
 * @param {string[]} items
 * @returns {string} a slice literal, or nothing if there are no items
 */
export const slice = (type, items) => (items.length > 0 ? `[]${type}{${items.join(', ')}}` : '');

/** Like {@link slice}, with an item on each line. */
export const tallSlice = (type, items) => (items.length > 0 ? `[]${type}{\n${items.join(',\n')},\n}` : '');

/** @param {string | undefined | null} text */
export const quoted = (text) => (text ? JSON.stringify(text) : '');

/** Orders as Go compares strings. */
export const byName = (a, b) => Number(a.name > b.name) - Number(a.name < b.name);
