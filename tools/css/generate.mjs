// Writes the table of internal/css/property: each property that Chromium has, with what the standards say of it. From
// the same rows come the typed fields that layout reads, and the constants of their keywords.
//
//   go generate ./internal/css/property
//
// The browser is $CHROMIUM, or `chromium` on PATH.
/* global CSS, document, getComputedStyle */
import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import webref from '@webref/css';
import puppeteer from 'puppeteer-core';
import { ALSO, COMPOSITED, IGNORED, IGNORED_KEYWORDS, LEGACY_KEYWORDS, TYPES } from './amendments.mjs';
import { fieldOf, keywordsFile, valuesFile } from './typed.mjs';

const standards = await webref.listAll();
const properties = new Map(standards.properties.map((property) => [property.name, property]));

/** The grammar of each type and function. Where a name has several, any of them will do. */
const types = new Map();
for (const { name, syntax } of [...standards.types, ...standards.functions]) {
  if (syntax) types.set(name, types.has(name) ? `${types.get(name)} | ${syntax}` : syntax);
}
for (const [name, syntax] of Object.entries(TYPES)) types.set(name, syntax);

const amended = (key, syntax) => [syntax, ALSO[key]].filter(Boolean).join(' | ').replace(/\s+/g, ' ');
const keywordsIn = (syntax = '') => syntax.replace(/<[^>]*>/g, ' ').toLowerCase().match(/[a-z-][\w-]*(?![\w(-])/g) ?? [];

/**
 * Runs in the browser. The standards are ahead of it and behind it, mostly by keywords.
 * @param {string[]} candidates
 * @returns {[name: string, {keywords: string[] | null, guess: string, sets: string[], initial: string}][]} each
 *   property, with the keywords that it takes alone, apart from colours, or null if it takes any name; a loose grammar
 *   for when no standard has one; the longhands that it sets; and its initial value, as computed
 */
function askChromium(candidates) {
  const dashed = (key) => key.replace(/^webkit/, '-webkit').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const names = new Set(Object.keys(document.body.style).map(dashed));
  // Nothing in the head has a box, so that no value is a used one.
  const plain = document.head.appendChild(document.createElement('div'));
  plain.style.cssText = 'all: initial; unicode-bidi: initial; color: rgb(1, 2, 3)';
  return [...names].filter((name) => CSS.supports(name, 'inherit')).sort().map((name) => {
    const takesColours = CSS.supports(name, 'peachpuff');
    const takes = (word) => CSS.supports(name, word) && !(takesColours && CSS.supports('color', word));
    const takesOthers = ['1', '1px', '1%', '1s', '"a"', 'url(a)', '1px 1px red'].some((value) => CSS.supports(name, value));
    const guess = takesOthers ? '<any-value>' : takesColours ? '<color>' : '<ident>+#';
    const { style } = document.createElement('div');
    style.setProperty(name, 'initial');
    const initial = getComputedStyle(plain).getPropertyValue(name).replace('rgb(1, 2, 3)', 'currentcolor');
    return [name, { keywords: CSS.supports(name, 'banana') ? null : candidates.filter(takes), guess, sets: [...style], initial }];
  });
}

async function record() {
  const grammars = [...types.values(), ...standards.properties.map((property) => property.syntax)];
  const wide = ['inherit', 'initial', 'unset', 'revert', 'revert-layer', 'revert-rule'];
  const candidates = [...new Set([...grammars.flatMap(keywordsIn), ...LEGACY_KEYWORDS])];
  const browser = await puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim(),
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      '--disable-background-networking',
      '--disable-component-update',
      '--host-resolver-rules=MAP * ~NOTFOUND',
    ],
  });
  try {
    const tab = await browser.newPage();
    const asked = candidates.filter((word) => !wide.includes(word) && !word.startsWith('--')).sort();
    return { version: await browser.version(), known: new Map(await tab.evaluate(askChromium, asked)) };
  } finally {
    await browser.close();
  }
}

const { version, known } = await record();

/** The grammars that the properties lead to, by what stands between the angle brackets. */
const reached = new Map();
function reach(syntax) {
  for (const [, key] of syntax.matchAll(/<('?[\w-]+(?:\(\))?'?)/g)) {
    const found = key.startsWith("'") ? properties.get(key.slice(1, -1))?.syntax : types.get(key);
    if (found && !reached.has(key)) {
      reached.set(key, amended(key, found));
      reach(reached.get(key));
    }
  }
}

const quoted = (text) => text && JSON.stringify(text);

/** The initial values that getComputedStyle does not show. */
const HIDDEN_INITIALS = [
  [/^color$/, 'rgb(0, 0, 0)'],
  [/^min-(width|height|\w+-size)$/, 'auto'],
  [/^(border-(?!image).*|outline|column-rule)-width$/, '3px'],
];

function row([name, { keywords, guess, sets, initial }]) {
  const own = properties.get(name);
  const isLonghand = sets.length === 1 && name !== 'all';
  const alias = [own?.legacyAliasOf, isLonghand && sets[0]].find((other) => other !== name && known.has(other));
  const standard = properties.get(alias ?? own?.legacyAliasOf) ?? own ?? properties.get(name.replace(/^-webkit-/, '')) ?? {};
  const syntax = amended(`'${name}'`, standard.syntax ?? guess);
  reach(syntax);
  const field = fieldOf.get(name);
  const fields = {
    Name: quoted(name),
    AliasOf: quoted(alias),
    Syntax: quoted(syntax),
    Keywords: keywords?.length > 0 && quoted(keywords.join(' ')),
    TakesNames: !keywords,
    Initial: isLonghand && quoted(HIDDEN_INITIALS.find(([pattern]) => pattern.test(name))?.[1] ?? initial),
    Longhands: sets.length > 1 && quoted(sets.join(' ')),
    Inherited: inherits(name),
    Dirties: COMPOSITED.includes(name) ? 'Composite' : (field?.dirtiesLayout || IGNORED.includes(name)) && 'Layout',
    Ignored: quoted(IGNORED_KEYWORDS[name]),
  };
  return `{${Object.entries(fields).filter(([, value]) => value).map((field) => field.join(': ')).join(', ')}},`;
}

/** A longhand of Chromium's own inherits as the standard shorthand that sets it does. */
function inherits(name) {
  const shorthand = [...known].find(([other, { sets }]) => sets.length > 1 && sets.includes(name) && properties.has(other));
  const names = [properties.get(name)?.legacyAliasOf, name, name.replace(/^-webkit-/, ''), shorthand?.[0]];
  return Boolean(names.map((each) => properties.get(each)?.inherited).find(Boolean)?.startsWith('yes'));
}

const rows = [...known].map(row);
const definitions = [...reached.keys()].sort().map((key) => `{${quoted(key)}, ${quoted(reached.get(key))}},`);
const write = (file, text) => writeFileSync(file, `// Code generated by tools/css from @webref/css and ${version}. DO NOT EDIT.\n\n${text}`);
write('table_generated.go', `package property

var table = [...]Property{
${rows.join('\n')}
}

var definitions = [...]definition{
${definitions.join('\n')}
}
`);
write('values_generated.go', valuesFile(inherits));
write('../keyword/keywords_generated.go', keywordsFile((name) => known.get(name).keywords ?? []));
