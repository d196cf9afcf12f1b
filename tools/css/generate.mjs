// Writes the table of internal/css/property: each property that Chromium has, with what the standards say of it.
//
//   go generate ./internal/css/property
//
// The browser is $CHROMIUM, or `chromium` on PATH.
/* global CSS, document */
import { execSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import webref from '@webref/css';
import puppeteer from 'puppeteer-core';
import { ALSO, COMPOSITED, HONOURED, IGNORED, LEGACY_KEYWORDS, TYPES } from './amendments.mjs';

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
 * @returns {[name: string, {keywords: string[] | null, guess: string}][]} each property, with the keywords that it takes
 *   alone, apart from colours, or null if it takes any name; and a loose grammar for when no standard has one
 */
function askChromium(candidates) {
  const dashed = (key) => key.replace(/^webkit/, '-webkit').replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const names = new Set(Object.keys(document.body.style).map(dashed));
  return [...names].filter((name) => CSS.supports(name, 'inherit')).sort().map((name) => {
    const takesColours = CSS.supports(name, 'peachpuff');
    const takes = (word) => CSS.supports(name, word) && !(takesColours && CSS.supports('color', word));
    const takesOthers = ['1', '1px', '1%', '1s', '"a"', 'url(a)', '1px 1px red'].some((value) => CSS.supports(name, value));
    const guess = takesOthers ? '<any-value>' : takesColours ? '<color>' : '<ident>+#';
    return [name, { keywords: CSS.supports(name, 'banana') ? null : candidates.filter(takes), guess }];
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

function row([name, { keywords, guess }]) {
  const own = properties.get(name);
  const unprefixed = name.replace(/^-webkit-/, '');
  const standard = properties.get(own?.legacyAliasOf) ?? own ?? properties.get(unprefixed) ?? {};
  const syntax = amended(`'${name}'`, standard.syntax ?? guess);
  reach(syntax);
  const longhands = [...standard.longhands ?? [], ...standard.resetLonghands ?? []];
  const fields = {
    Name: quoted(name),
    AliasOf: quoted(own?.legacyAliasOf),
    Syntax: quoted(syntax),
    Keywords: keywords?.length > 0 && quoted(keywords.join(' ')),
    TakesNames: !keywords,
    Initial: longhands.length === 0 && !/^(see|n\/a|depends|implementation)/i.test(standard.initial) && quoted(standard.initial),
    Longhands: quoted(longhands.join(' ')),
    Inherited: standard.inherited?.startsWith('yes'),
    Dirties: COMPOSITED.includes(name) ? 'Composite' : [...HONOURED, ...IGNORED].includes(name) && 'Layout',
    Honoured: HONOURED.includes(name),
  };
  return `{${Object.entries(fields).filter(([, value]) => value).map((field) => field.join(': ')).join(', ')}},`;
}

const rows = [...known].map(row);
const definitions = [...reached.keys()].sort().map((key) => `{${quoted(key)}, ${quoted(reached.get(key))}},`);
writeFileSync(process.argv[2], `// Code generated by tools/css from @webref/css and ${version}. DO NOT EDIT.

package property

var table = [...]Property{
${rows.join('\n')}
}

var definitions = [...]definition{
${definitions.join('\n')}
}
`);
