// Turns IDL types into Go variables of type idl.Type, one for each distinct type.
import { byName, quoted, slice, struct, tallSlice } from './go.mjs';
import { extended } from './read.mjs';

const INTEGER_BITS = { byte: 8, octet: 8, short: 16, long: 32, 'long long': 64 };
const SIMPLE_KINDS = {
  any: 'Any',
  undefined: 'Undefined',
  boolean: 'Boolean',
  bigint: 'Any',
  object: 'Object',
  DOMString: 'DOMString',
  ByteString: 'ByteString',
  USVString: 'USVString',
};
const GENERIC_KINDS = {
  sequence: 'Sequence',
  FrozenArray: 'Sequence',
  ObservableArray: 'Sequence',
  record: 'Record',
  Promise: 'Promise',
  async_sequence: 'Object',
};
// The standards define these in prose.
const ALIASES = { CSSOMString: 'DOMString', WindowProxy: 'Window' };
const ANNOTATIONS = { Clamp: 'Clamp', EnforceRange: 'EnforceRange', LegacyNullToEmptyString: 'NullToEmpty' };

const capitalized = (text) => text.replace(/(?:^|\W+)(\w)/g, (_, letter) => letter.toUpperCase()).replace(/\W/g, '');

export class Types {
  /** @type {Map<string, string>} the source of each variable's value */
  variables = new Map();

  /** @param {Map<string, import('./read.mjs').Definition>} definitions */
  constructor(definitions) {
    this.definitions = definitions;
  }

  /**
   * @param {any} owner the attribute, argument or dictionary member that has a type
   * @returns {string} the name of the type's variable
   */
  of(owner) {
    return this.variable(this.resolve(owner.idlType, owner.extAttrs));
  }

  /**
   * @param {any} node an argument, or a dictionary's member
   * @returns {string} an idl.Field
   */
  field(node) {
    return struct({
      Name: quoted(node.name),
      Type: this.of(node),
      Optional: node.type === 'field' ? !node.required : node.optional || node.variadic,
      Variadic: node.variadic,
      Default: node.default && literal(node.default),
    });
  }

  /** Follows typedefs and flattens unions. `inherited` are the extended attributes of whatever names the type. */
  resolve(node, inherited = [], alias = '') {
    const extAttrs = [...inherited, ...node.extAttrs];
    const { nullable } = node;
    if (node.union) {
      const members = node.idlType.map((member) => this.resolve(member, extAttrs));
      // Trusted Types are not modelled, so only the string that stands beside them can be passed.
      const of = members.flatMap((type) => (type.kind === 'Union' ? type.of : type)).filter(({ name }) => !/^Trusted/.test(name));
      const name = alias || `(${of.map((type) => type.name).join(' or ')})`;
      const type = of.length === 1 ? of[0] : { kind: 'Union', name, of };
      return { ...type, nullable: nullable || members.some((member) => member.nullable) };
    }
    if (node.generic) {
      const kind = GENERIC_KINDS[node.generic];
      const of = kind === 'Sequence' || kind === 'Record' ? node.idlType.map((item) => this.resolve(item)) : [];
      const items = of.map((type) => type.name + (type.nullable ? '?' : '')).join(', ');
      return { kind, name: items ? `${kind.toLowerCase()}<${items}>` : node.generic, of, nullable };
    }
    const name = ALIASES[node.idlType] ?? node.idlType;
    const definition = this.definitions.get(name);
    if (definition?.node.type === 'typedef') {
      const type = this.resolve(definition.node.idlType, extAttrs, name);
      return { ...type, nullable: nullable || type.nullable };
    }
    const annotations = Object.keys(ANNOTATIONS).filter((annotation) => extended({ extAttrs }, annotation));
    return { kind: kindOf(name, definition), name, nullable, annotations };
  }

  variable({ kind, name, nullable, of = [], annotations = [] }) {
    const flags = annotations.map((annotation) => ANNOTATIONS[annotation]);
    const variable = `t${flags.join('')}${capitalized(name.replace('?', ' or null'))}${nullable ? 'Nullable' : ''}`;
    if (this.variables.has(variable)) return variable;
    this.variables.set(variable, '');

    const { node, members } = this.definitions.get(name) ?? {};
    const fields = kind === 'Dictionary' ? members.map((member) => member.node).sort(byName) : [];
    const isNumber = kind === 'Integer' || kind === 'Float';
    this.variables.set(variable, struct({
      Kind: kind,
      Name: quoted(name),
      Nullable: nullable,
      Bits: isNumber && (INTEGER_BITS[name.replace('unsigned ', '')] ?? (name.endsWith('float') ? 32 : 64)),
      Signed: kind === 'Integer' && !/^unsigned|octet/.test(name),
      Unrestricted: name.startsWith('unrestricted'),
      ...Object.fromEntries(flags.map((flag) => [flag, true])),
      Of: slice('*Type', of.map((type) => this.variable(type))),
      Values: kind === 'Enumeration' && slice('string', node.values.map(({ value }) => JSON.stringify(value))),
      Parent: kind === 'Dictionary' && node.inheritance && this.variable({ kind, name: node.inheritance }),
      Fields: tallSlice('Field', fields.map((field) => this.field(field))),
    }));
    return variable;
  }
}

function kindOf(name, definition) {
  if (name.replace('unsigned ', '') in INTEGER_BITS) return 'Integer';
  if (/^(unrestricted )?(float|double)$/.test(name)) return 'Float';
  if (!definition && /Array$|ArrayBuffer$|^DataView$/.test(name)) return 'Buffer';
  const kinds = { enum: 'Enumeration', dictionary: 'Dictionary', callback: 'Callback', 'callback interface': 'Object' };
  return SIMPLE_KINDS[name] ?? kinds[definition?.node.type] ?? 'Platform';
}

function literal({ type, value, negative }) {
  switch (type) {
    case 'string':
      return JSON.stringify(value);
    case 'boolean':
      return String(value);
    case 'number':
      return `float64(${value})`;
    case 'Infinity':
      // A call of math.Inf would make the tables need initialization. It converts to the same number.
      return negative ? '"-Infinity"' : '"Infinity"';
    default:
      return { null: 'Null', sequence: 'EmptySequence', dictionary: 'EmptyDictionary' }[type];
  }
}
