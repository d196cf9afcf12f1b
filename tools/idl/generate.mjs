// Writes the tables of internal/js/idl: each interface that Chromium has, of the standards in standards.txt.
//
//   go generate ./internal/js/idl
import { writeFileSync } from 'node:fs';
import elements from '@webref/elements';
import { byName, quoted, slice, struct, tallSlice } from './go.mjs';
import { extended, readDefinitions, readSurface, valuesOf } from './read.mjs';
import { Types } from './types.mjs';

const [surfaceFile, folder] = process.argv.slice(2);
const definitions = await readDefinitions();
const surface = readSurface(surfaceFile);
const types = new Types(definitions);

const MANNERS = ['Reflect', 'ReflectSetter', 'ReflectURL', 'ReflectNonNegative', 'ReflectPositive', 'ReflectPositiveWithFallback'];
const EXPOSURES = { window: 'InWindow', worker: 'InWorker', both: 'Everywhere' };

const mannerOf = (node) => MANNERS.find((manner) => extended(node, manner));
const isHandler = (node) => node.type === 'attribute' && /EventHandler$/.test(node.idlType.idlType);
const signature = (node) => `{${node.arguments.map((argument) => types.field(argument)).join(', ')}}`;

/** @returns {string} an idl.Reflection, or nothing */
function reflection(node) {
  const manner = mannerOf(node);
  if (!manner) return '';
  const [name = node.name.toLowerCase()] = valuesOf(extended(node, manner));
  const [otherwise] = valuesOf(extended(node, 'ReflectDefault'));
  const range = valuesOf(extended(node, 'ReflectRange'));
  return `&Reflection${struct({
    Attribute: quoted(name),
    Manner: manner !== 'Reflect' && manner,
    Default: otherwise,
    Range: range.length > 0 && `[2]float64{${range.join(', ')}}`,
    Keywords: slice('string', valuesOf(extended(node, 'ReflectOnly')).map(quoted)),
    Missing: quoted(valuesOf(extended(node, 'ReflectMissing'))[0]),
    Invalid: quoted(valuesOf(extended(node, 'ReflectInvalid'))[0]),
    Empty: quoted(valuesOf(extended(node, 'ReflectEmpty'))[0]),
  })}`;
}

/** @param {any[]} overloads the nodes of one member @returns {string} an idl.Member */
function member(overloads) {
  const [node] = overloads;
  const flags = {
    Constant: node.type === 'const',
    Static: node.special === 'static',
    ReadOnly: node.readonly,
    Stringifier: node.special === 'stringifier',
    Promising: node.idlType?.generic === 'Promise',
    EventHandler: isHandler(node),
    Replaceable: extended(node, 'Replaceable'),
    Unforgeable: extended(node, 'LegacyUnforgeable'),
    Unscopable: extended(node, 'Unscopable'),
    DefaultToJSON: extended(node, 'Default'),
  };
  return struct({
    Name: quoted(nameOf(node)),
    Flags: Object.keys(flags).filter((flag) => flags[flag]).join(' | '),
    Type: node.type === 'attribute' && (isHandler(node) ? types.variable({ kind: 'Any', name: 'any' }) : types.of(node)),
    Overloads: node.type === 'operation' && slice('Signature', overloads.map(signature)),
    Value: node.value?.value,
    ForwardsTo: quoted(valuesOf(extended(node, 'PutForwards'))[0]),
    Reflects: reflection(node),
  });
}

function nameOf(node) {
  return node.name || (node.special === 'stringifier' ? 'toString' : '');
}

/**
 * Members that need no binding are kept only if Chromium has them, or they would appear where it has none.
 * @param {string[]} holders the interfaces that would have the member
 */
function isKept({ node, listed }, holders) {
  const paths = (holder) => [`${holder}.prototype.${nameOf(node)}`, `${holder}.${nameOf(node)}`];
  const isGlobal = (holder) => extended(definitions.get(holder).node, 'Global');
  const inChromium = holders.some((holder) => (isGlobal(holder) ? [nameOf(node)] : paths(holder)).some((path) => surface.has(path)));
  const needsNoBinding = node.type === 'const' || isHandler(node) || mannerOf(node) || holders[0].endsWith('Event');
  return nameOf(node) && (inChromium || (listed && !needsNoBinding));
}

/** @returns {string} the declaration of a variable of type idl.Interface */
function declaration(name, holders) {
  const { node, members, mixins } = definitions.get(name);
  const nodes = members.map((entry) => entry.node);
  const groups = new Map();
  for (const { node: kept } of members.filter((entry) => isKept(entry, holders))) {
    const key = `${nameOf(kept)} ${kept.special === 'static'}`;
    groups.set(key, [...(groups.get(key) ?? []), kept]);
  }
  const isIndexed = nodes.some((m) => m.special === 'getter' && m.arguments[0].idlType.idlType === 'unsigned long');
  return `var i${name} = Interface${struct({
    Name: quoted(name),
    Parent: quoted(node.inheritance),
    Exposed: EXPOSURES[surface.get(name)],
    Global: Boolean(extended(node, 'Global')),
    Indexed: isIndexed,
    ListLike: isIndexed && nodes.some((m) => m.type === 'iterable'),
    Aliases: slice('string', valuesOf(extended(node, 'LegacyWindowAlias')).filter((alias) => surface.has(alias)).map(quoted)),
    Mixins: slice('*Interface', mixins.toSorted().map((mixin) => `&i${mixin}`)),
    Constructor: slice('Signature', nodes.filter((m) => m.type === 'constructor').map(signature)),
    Members: tallSlice('Member', [...groups.values()].map(member)),
  })}`;
}

function write(name, ...parts) {
  const heading = '// Code generated by tools/idl from the @webref packages. DO NOT EDIT.\n\npackage idl';
  writeFileSync(`${folder}/${name}_generated.go`, `${[heading, ...parts].join('\n\n')}\n`);
}

const names = [...definitions.keys()].sort().filter((name) => {
  const { node, listed, added } = definitions.get(name);
  return /^(callback )?interface$/.test(node.type) && (added || (listed && surface.has(name)));
});
const includers = (mixin) => names.filter((name) => definitions.get(name).mixins.includes(mixin));
const mixins = [...new Set(names.flatMap((name) => definitions.get(name).mixins))].sort();
write(
  'interfaces',
  `var interfaces = ${tallSlice('*Interface', names.map((name) => `&i${name}`))}`,
  ...names.map((name) => declaration(name, [name])),
  ...mixins.map((name) => declaration(name, includers(name))),
);

const named = [...definitions.keys()].sort().flatMap((name) => {
  const { node, listed } = definitions.get(name);
  const kind = { dictionary: 'Dictionary', enum: 'Enumeration' }[node.type];
  return listed && kind ? types.variable({ kind, name }) : [];
});
const variables = [...types.variables.keys()].sort().map((name) => `var ${name} = &Type${types.variables.get(name)}`);
write('types', `var namedTypes = ${tallSlice('*Type', named)}`, variables.join('\n'));

const standards = await elements.listAll();
const table = (list) => tallSlice('Element', [...new Set(list
  .filter((element) => names.includes(element.interface))
  .sort(byName)
  .map((element) => `{${quoted(element.name)}, ${quoted(element.interface)}}`))]);
const isKnown = (element) => element.name !== 'menuitem'; // which HTML no longer has
write(
  'elements',
  `// HTMLElements are the elements of HTML, by tag.\nvar HTMLElements = ${table(standards.html.elements.filter(isKnown))}`,
  `// SVGElements are the elements of SVG, by tag.\nvar SVGElements = ${table(['SVG2', 'svg-paths', 'css-masking-1'].flatMap((name) => standards[name].elements))}`,
);
