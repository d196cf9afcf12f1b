// Picks what Intl uses of a locale. Each function gives a part, which is loaded as one.
import { ROOT, subtags } from './locales.mjs';
import { main, mapValues, pick, supplemental } from './read.mjs';

/** @typedef {(locale: string) => import('./read.mjs').Table} Part */

const { timeData } = supplemental('timeData');
const { dayPeriodRuleSet } = supplemental('dayPeriods');
const cardinals = supplemental('plurals')['plurals-type-cardinal'];
const ordinals = supplemental('ordinals')['plurals-type-ordinal'];
const pluralRanges = supplemental('pluralRanges').plurals;

/**
 * @param {import('./read.mjs').Tree} rules by locale
 * @param {string} locale
 * @returns {import('./read.mjs').Tree} those of the locale or of its language
 */
const rulesOf = (rules, locale) => rules[locale] ?? rules[subtags(locale).language] ?? rules[ROOT] ?? {};

/**
 * @param {import('./read.mjs').Table} table
 * @returns {import('./read.mjs').Table} it without the plural forms that repeat "other", which they fall back to
 */
function withoutRepeats(table) {
  const repeats = ([path, text]) =>
    /\/(zero|one|two|few|many)$/.test(path) && text === table[path.replace(/\w+$/, 'other')];
  return Object.fromEntries(Object.entries(table).filter((entry) => !repeats(entry)));
}

/** @type {Part} */
export function calendar(locale) {
  const { language, region } = subtags(locale);
  const periods = mapValues(rulesOf(dayPeriodRuleSet, locale), (rule) => rule._at ?? `${rule._from} ${rule._before}`);
  return {
    hour: (timeData[`${language}-${region}`] ?? timeData[region] ?? timeData['001'])._preferred,
    ...pick(periods, [/^\w+$/, 'periodRules/$&']),
    ...pick(
      main('dates', locale, 'ca-gregorian').dates.calendars.gregorian,
      [/^(months|days)\/[\w-]+\/(abbreviated|wide|narrow)\/\w+$/, '$&'],
      [/^dayPeriods\/format\/(\w+\/\w+)$/, 'periods/$1'],
      [/^eras\/eraAbbr\/(\d)$/, 'eras/abbreviated/$1'],
      [/^eras\/eraNames\/(\d)$/, 'eras/wide/$1'],
      [/^eras\/eraNarrow\/(\d)$/, 'eras/narrow/$1'],
      [/^(date|time)Formats\/(\w+)$/, '$1/$2'],
      [/^dateTimeFormats-atTime\/standard\/(\w+)$/, 'joint/$1'],
      [/^dateTimeFormats\/medium$/, 'rangeJoint'],
      [/^dateTimeFormats\/availableFormats\/([GyMEdBhHmsv]+)$/, 'skeletons/$1'],
      [/^dateTimeFormats\/appendItems\/([\w-]+)$/, 'append/$1'],
      [/^dateTimeFormats\/intervalFormats\/intervalFormatFallback$/, 'interval'],
      [/^dateTimeFormats\/intervalFormats\/(\w+\/\w)$/, 'intervals/$1'],
    ),
  };
}

/** @type {Part} */
export function fields(locale) {
  const field = '((?:era|year|quarter|month|week|weekday|day|dayperiod|hour|minute|second|zone)(?:-\\w+)?)';
  const table = pick(
    main('dates', locale, 'dateFields').dates.fields,
    [new RegExp(`^${field}/displayName$`), '$1'],
    [new RegExp(`^${field}/relative-type-(-?\\d)$`), '$1/$2'],
    [new RegExp(`^${field}/relativeTime-type-(\\w+)/relativeTimePattern-count-(\\w+)$`), '$1/$2/$3'],
  );
  return withoutRepeats(table);
}

/** @type {Part} */
export const zones = (locale) =>
  pick(
    main('dates', locale, 'timeZoneNames').dates.timeZoneNames,
    [/^(hour|gmt)Format$/, '$&'],
    [/^(?:meta)?zone\/(.+)\/(l|s)(?:ong|hort)\/(g|s|d)\w+$/, '$1/$2$3'],
  );

/** @type {(locale: string) => import('./read.mjs').Tree} */
const numbersOf = (locale) => main('numbers', locale, 'numbers').numbers;

// The JSON leaves out the root's symbols for these systems, so they come from locales that inherit them.
const rootSymbols = {
  'symbols-numberSystem-arab': numbersOf('ar-EG')['symbols-numberSystem-arab'],
  'symbols-numberSystem-arabext': numbersOf('ps')['symbols-numberSystem-arabext'],
};

/** @type {Part} */
export function numbers(locale) {
  const table = pick(
    { ...rootSymbols, ...numbersOf(locale) },
    [/^(defaultNumberingSystem|minimumGroupingDigits)$/, '$&'],
    [/^symbols-numberSystem-(\w+)\/(?!list|perMille|superscript)(\w+)$/, '$1/$2'],
    [/^(decimal|percent|currency)Formats-numberSystem-(\w+)\/standard$/, '$2/$1Pattern'],
    [/^currencyFormats-numberSystem-(\w+)\/accounting$/, '$1/accountingPattern'],
    [/^currencyFormats-numberSystem-latn\/unitPattern-count-(\w+)$/, 'currencyName/$1'],
    [/^miscPatterns-numberSystem-(\w+)\/range$/, '$1/range'],
    [/^decimalFormats-numberSystem-(\w+)\/(long|short)\/decimalFormat\/1(0+)-count-(\w+)$/, '$1/$2/$3/$4'],
    [/^currencyFormats-numberSystem-(\w+)\/short\/standard\/1(0+)-count-(\w+)$/, '$1/currency/$2/$3'],
  );
  return withoutRepeats(table);
}

/** @type {Part} */
export const plurals = (locale) =>
  mapValues(
    {
      ...pick(rulesOf(cardinals, locale), [/^pluralRule-count-(?!other)(\w+)$/, 'cardinal/$1']),
      ...pick(rulesOf(ordinals, locale), [/^pluralRule-count-(?!other)(\w+)$/, 'ordinal/$1']),
      ...pick(rulesOf(pluralRanges, locale), [/^pluralRange-start-(\w+)-end-(\w+)$/, 'range/$1/$2']),
    },
    (rule) => rule.split(' @')[0],
  );

/** @type {(locale: string) => import('./read.mjs').Tree} */
const currenciesOf = (locale) => main('numbers', locale, 'currencies').numbers.currencies;

/** @type {Part} */
export function currencies(locale) {
  const table = pick(
    currenciesOf(locale),
    [/^\w+\/(symbol|pattern|decimal|group)$/, '$&'],
    [/^(\w+)\/symbol-alt-narrow$/, '$1/narrow'],
  );
  return Object.fromEntries(Object.entries(table).filter(([path, text]) => path !== `${text}/symbol`));
}

/** @type {Part} */
export const currencyNames = (locale) =>
  withoutRepeats(
    pick(currenciesOf(locale), [/^(\w+)\/displayName$/, '$1'], [/^(\w+)\/displayName-count-(\w+)$/, '$1/$2']),
  );

/** @see https://tc39.es/ecma402/#table-sanctioned-single-unit-identifiers */
export const UNITS = `acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte
  gram hectare hour inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile
  mile-scandinavian milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone
  terabit terabyte week yard year`.split(/\s+/);

/** @type {Part} */
export function units(locale) {
  const unit = `(?:${UNITS.join('|')})`;
  const path = `^(\\w+)/[a-z]+-(${unit}(?:-per-${unit})?)`;
  const table = pick(
    main('units', locale, 'units').units,
    [/^(\w+)\/per\/compoundUnitPattern$/, '$1/per'],
    [new RegExp(`${path}/unitPattern-count-(\\w+)$`), '$1/$2/$3'],
    [new RegExp(`${path}/perUnitPattern$`), '$1/$2/per'],
  );
  return withoutRepeats(table);
}

/** @type {Part} */
export const lists = (locale) =>
  pick(main('misc', locale, 'listPatterns').listPatterns, [/^listPattern-type-(.+)$/, '$1']);

/** @type {Part} */
export function names(locale) {
  const files = ['languages', 'scripts', 'territories', 'variants', 'localeDisplayNames'];
  return pick(
    Object.assign({}, ...files.map((file) => main('localenames', locale, file)?.localeDisplayNames)),
    [/^(?:languages|scripts|territories|variants)\/(.+)-alt-short$/, '$1/short'],
    [/^(?:languages|scripts|territories|variants)\/(?!.*-(?:alt|menu)-)(.+)$/, '$1'],
    [/^types\/(calendar\/(?!core)(?!.*-alt-).+)$/, '$1'],
    [/^localeDisplayPattern\/(localePattern|localeSeparator)$/, '$1'],
  );
}
