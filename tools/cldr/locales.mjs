// Says which locales there are, and how they are related.
import { read, supplemental } from './read.mjs';

export const ROOT = 'und';

const { likelySubtags } = supplemental('likelySubtags');
const { parentLocale } = supplemental('parentLocales').parentLocales;
const levels = read('cldr-core/coverageLevels').effectiveCoverageLevels;

/** @type {(locale: string) => string} */
const truncated = (locale) => locale.split('-').slice(0, -1).join('-') || ROOT;

/**
 * @param {string} locale
 * @returns {{language: string, script: string, region: string}} its subtags, or else the likely ones
 */
export function subtags(locale) {
  const [, language, script, region] = locale.match(/^([a-z]+)(?:-([A-Z][a-z]{3}))?(?:-([A-Z]{2}|\d{3}))?/);
  const likely = (likelySubtags[`${language}-${script ?? region}`] ?? likelySubtags[language]).split('-');
  return { language, script: script ?? likely[1], region: region ?? likely[2] };
}

const { full } = read('cldr-core/availableLocales').availableLocales;

/** The locales that have files, of the languages that CLDR covers in full. */
export const complete = full.filter((locale) => locale !== ROOT && levels[locale.split('-')[0]] === 'modern');

/**
 * @param {string} locale
 * @returns {string} its nearest ancestor that is kept
 * @see https://unicode.org/reports/tr35/#Parent_Locales
 */
export function parentOf(locale) {
  const { language, script } = subtags(locale);
  const hasOtherScript = locale === `${language}-${script}` && script !== subtags(language).script;
  const parent = parentLocale[locale] ?? (hasOtherScript ? ROOT : truncated(locale));
  return parent === ROOT || complete.includes(parent) ? parent : parentOf(parent);
}

/** @returns {import('./read.mjs').Table} the parent of each locale, and of each other name for one */
export function parents() {
  const table = Object.fromEntries(complete.map((locale) => [locale, parentOf(locale)]));
  for (const locale of read('cldr-core/defaultContent').defaultContent.toSorted()) {
    if (truncated(locale) in table) table[locale] ??= truncated(locale);
  }
  // zh-TW is filed as zh-Hant-TW.
  for (const locale of Object.keys(table)) {
    const { language, script, region } = subtags(locale);
    const short = `${language}-${region}`;
    if (locale === `${language}-${script}-${region}` && subtags(short).script === script) table[short] ??= locale;
  }
  return table;
}
