// Picks what Intl uses that is of no one locale.
import { parents } from './locales.mjs';
import { UNITS } from './parts.mjs';
import { mapValues, pick, read, supplemental } from './read.mjs';

/** @typedef {import('./read.mjs').Table} Table */

export const locales = parents;

/** @returns {Table} */
export const numbers = () => ({
  units: UNITS.join(' '),
  ...pick(supplemental('numberingSystems').numberingSystems, [/^(\w+)\/_digits$/, 'digits/$1']),
  ...pick(supplemental('currencyData').currencyData.fractions, [/^(\w{3})\/_digits$/, 'fractions/$1']),
});

/** @returns {Table} the canonical identifier for each name of a zone */
export function zones() {
  const aliases = Object.values(pick(read('cldr-bcp47/bcp47/timezone').keyword.u.tz, [/^\w+\/_alias$/, '$&']));
  return Object.fromEntries(aliases.flatMap((list) => list.split(' ').map((name, _, [id]) => [name, id])));
}

/** @returns {Table} for each zone, its metazones: each with the Unix times of its start and end, and then "," */
export function metazones() {
  const unix = (time) => Date.parse(`${time.replace(' ', 'T')}Z`) / 1000;
  const span = ({ usesMetazone: { _mzone, _from = '1970-01-01 00:00', _to = '9999-12-31 23:59' } }) =>
    `${_mzone} ${unix(_from)} ${unix(_to)}`;
  const join = (node) => (Array.isArray(node) ? node.map(span).join(',') : mapValues(node, join));
  return pick(join(supplemental('metaZones').metaZones.metazoneInfo.timezone), [/^.+$/, '$&']);
}
