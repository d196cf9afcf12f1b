// https://nodejs.org/api/util.html#utilparseargsconfig
'use strict';

const { checkObject, checkType, coded, invalidType, invalidValue } = require('./_errors');

/** @typedef {{type: string, short?: string, multiple?: boolean, default?: unknown}} Option */
/** @typedef {{name?: string, rawName?: string, value?: string, inlineValue?: boolean}} Use */
/** @typedef {Use & {kind: string, index: number}} Token */

/** @param {string} code @param {string} message */
const refusal = (code, message) => coded(TypeError, `ERR_PARSE_ARGS_${code}`, message);

/** @param {string} name @param {Option} option */
function checkOption(name, option) {
  const path = `options.${name}`;
  checkObject(option, path);
  const { type, short, multiple } = option;
  if (type !== 'string' && type !== 'boolean') throw invalidType(`${path}.type`, "('string|boolean')", type);
  if (short !== undefined) checkType(short, `${path}.short`, 'string');
  if ((short?.length ?? 1) !== 1) throw invalidValue(`${path}.short`, short, 'must be a single character');
  if (multiple !== undefined) checkType(multiple, `${path}.multiple`, 'boolean');
  if (option.default === undefined) return;
  if (!multiple) return checkType(option.default, `${path}.default`, type);
  if (!Array.isArray(option.default)) throw invalidType(`${path}.default`, 'an instance of Array', option.default);
  option.default.forEach((value, i) => checkType(value, `${path}.default[${i}]`, type));
}

/** @param {string[]} args @param {Map<string, Option>} options @returns {Token[]} */
function tokenize(args, options) {
  /** @type {Token[]} */
  const tokens = [];
  let next = 0;
  let ended = false;

  /** @param {number} index @param {string} name @param {string} rawName @param {string} [inline] */
  function addOption(index, name, rawName, inline) {
    const takesNext = inline === undefined && options.get(name)?.type === 'string' && next < args.length;
    const value = takesNext ? args[next++] : inline;
    tokens.push({ kind: 'option', name, rawName, index, value, inlineValue: value === undefined ? value : !takesNext });
  }

  while (next < args.length) {
    const index = next++;
    const arg = args[index];
    if (ended || arg.length < 2 || arg[0] !== '-') {
      tokens.push({ kind: 'positional', index, value: arg });
    } else if (arg === '--') {
      tokens.push({ kind: 'option-terminator', index });
      ended = true;
    } else if (arg[1] === '-') {
      const equals = arg.indexOf('=', 3);
      const rawName = equals < 0 ? arg : arg.slice(0, equals);
      addOption(index, rawName.slice(2), rawName, equals < 0 ? undefined : arg.slice(equals + 1));
    } else {
      for (let i = 1; i < arg.length; i++) {
        const [name, option] = [...options].find(([, { short }]) => short === arg[i]) ?? [arg[i], options.get(arg[i])];
        const inline = option?.type === 'string' && i + 1 < arg.length ? arg.slice(i + 1) : undefined;
        addOption(index, name, `-${arg[i]}`, inline);
        if (inline) break;
      }
    }
  }
  return tokens;
}

/** @param {Token} token @param {Option | undefined} option @param {boolean} allowPositionals */
function checkUse({ name, rawName, value, inlineValue }, option, allowPositionals) {
  if (!option) {
    const hint = '. To specify a positional argument starting with a \'-\', place it at the end of the command ' +
      `after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw refusal('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? hint : ''}`);
  }
  const names = `${option.short ? `-${option.short}, ` : ''}--${name}`;
  if (option.type === 'string' && value === undefined) {
    throw refusal('INVALID_OPTION_VALUE', `Option '${names} <value>' argument missing`);
  }
  if (option.type === 'boolean' && value !== undefined) {
    throw refusal('INVALID_OPTION_VALUE', `Option '${names}' does not take an argument`);
  }
  if (inlineValue === false && value && value.length > 1 && value[0] === '-') {
    const forms = `'--${name}=-XYZ'${rawName?.startsWith('--') ? '' : ` or '${rawName}-XYZ'`}`;
    throw refusal('INVALID_OPTION_VALUE', `Option '${rawName}' argument is ambiguous.\n` +
      `Did you forget to specify the option argument for '${rawName}'?\n` +
      `To specify an option argument starting with a dash use ${forms}.`);
  }
}

/** @param {Record<string, any>} config */
function parseArgs(config = {}) {
  const { args = require('./process').argv.slice(2), strict = true, allowPositionals = !strict } = config;
  if (!Array.isArray(args)) throw invalidType('args', 'an instance of Array', args);
  checkObject(config.options ?? {}, 'options');
  /** @type {Map<string, Option>} */
  const options = new Map(Object.entries(config.options ?? {}));
  options.forEach((option, name) => checkOption(name, option));

  const tokens = tokenize(args, options);
  const values = Object.create(null);
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      if (!allowPositionals) {
        const message = `Unexpected argument '${token.value}'. This command does not take positional arguments`;
        throw refusal('UNEXPECTED_POSITIONAL', message);
      }
      positionals.push(token.value);
    }
    if (token.name === undefined) continue;
    const positive = token.name.slice(3);
    const negated = config.allowNegative && token.name.startsWith('no-') && token.value === undefined &&
      (!strict || options.get(positive)?.type === 'boolean');
    if (negated) token.name = positive;
    const option = options.get(token.name);
    if (strict) checkUse(token, option, allowPositionals);
    const value = token.value ?? !negated;
    if (option?.multiple) (values[token.name] ??= []).push(value);
    else if (token.name !== '__proto__') values[token.name] = value;
  }
  for (const [name, option] of options) {
    if (option.default !== undefined) values[name] ??= option.default;
  }
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
}

module.exports = parseArgs;
