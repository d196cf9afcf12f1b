// The Go source of the typed values that layout reads.
import { COMPOSITED, FIELDS, READ_AFTER_LAYOUT } from './amendments.mjs';

const MODULE = 'github.com/loopsim/loopsim/internal/css';

/** Each field, with the expression that stands for each of its longhands. */
const fields = Object.entries(FIELDS).flatMap(([type, named]) => Object.entries(named).map(([name, list]) => {
  const rows = list.split(', ').map((row) => row.split(' '));
  const indices = (i, j) => (rows.length > 1 ? `[${i}][${j}]` : rows[0].length > 1 ? `[${j}]` : '');
  const longhands = rows.flatMap((row, i) => row.map((longhand, j) => [longhand, name + indices(i, j)]));
  return { name, type, shape: indices(2, 2), longhands };
}));

/** @type {Map<string, {type: string, path: string, dirtiesLayout: boolean}>} by longhand */
export const fieldOf = new Map(fields.flatMap(({ name, type, longhands }) => longhands.map(([longhand, path]) => {
  const dirtiesLayout = !READ_AFTER_LAYOUT.includes(name) && !COMPOSITED.includes(longhand);
  return [longhand, { type, path, dirtiesLayout }];
})));

/** @param {(longhand: string) => boolean} inherits @returns {string} */
export function valuesFile(inherits) {
  const declare = (inherited) => fields
    .filter(({ longhands }) => inherits(longhands[0][0]) === inherited)
    .map(({ name, shape, type }) => `${name} ${shape}${type}`)
    .join('\n');
  return `package property

import (
"${MODULE}/keyword"
"${MODULE}/values"
)

// Values are the longhands that layout reads. An array has one for each axis, and within that for each side.
type Values struct {
InheritedValues

${declare(false)}
}

// InheritedValues are those that an element takes from its parent unless it sets them.
type InheritedValues struct {
${declare(true)}
}

func (v *Values) field(name string) parser {
switch name {
${[...fieldOf].map(([longhand, { path }]) => `case "${longhand}":\nreturn &v.${path}`).join('\n')}
}
return nil
}
`;
}

/** @param {(longhand: string) => string[]} keywordsOf @returns {string} */
export function keywordsFile(keywordsOf) {
  const typed = [...fieldOf].filter(([, { type }]) => type !== 'values.Text');
  const names = [...new Set(typed.flatMap(([longhand]) => keywordsOf(longhand)))].sort();
  const constant = (name) => name.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
  return `package keyword

// The keywords, in the order of their names.
const (
_ Keyword = iota
${names.map(constant).join('\n')}
)

var names = [...]string{
${names.map((name) => `"${name}",`).join('\n')}
}
`;
}
