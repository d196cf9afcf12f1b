// A terminal's styles: https://nodejs.org/api/util.html#customizing-utilinspect-colors
'use strict';

const { checkType, invalidValue } = require('./_errors');

/** @type {Record<string, [number, number]>} the codes that start and end each style */
const colors = Object.assign(Object.create(null), {
  reset: [0, 0], bold: [1, 22], dim: [2, 22], italic: [3, 23], underline: [4, 24], blink: [5, 25], inverse: [7, 27],
  hidden: [8, 28], strikethrough: [9, 29], doubleunderline: [21, 24],
  framed: [51, 54], overlined: [53, 55],
});
['Black', 'Red', 'Green', 'Yellow', 'Blue', 'Magenta', 'Cyan', 'White'].forEach((name, i) => {
  colors[name.toLowerCase()] = [30 + i, 39];
  colors[`bg${name}`] = [40 + i, 49];
  colors[i ? `${name.toLowerCase()}Bright` : 'gray'] = [90 + i, 39];
  colors[i ? `bg${name}Bright` : 'bgGray'] = [100 + i, 49];
});
const aliases = {
  grey: 'gray', blackBright: 'gray', bgGrey: 'bgGray', bgBlackBright: 'bgGray', faint: 'dim', conceal: 'hidden',
  crossedout: 'strikethrough', crossedOut: 'strikethrough', strikeThrough: 'strikethrough',
  swapColors: 'inverse', swapcolors: 'inverse', doubleUnderline: 'doubleunderline',
};
for (const [alias, name] of Object.entries(aliases)) {
  Object.defineProperty(colors, alias, { value: colors[name], writable: true, configurable: true });
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{validateStream?: boolean, stream?: {isTTY?: boolean}}} [options]
 */
function styleText(format, text, { validateStream = true, stream } = {}) {
  checkType(text, 'text', 'string');
  const names = [format].flat().filter((name) => name !== 'none');
  for (const name of names) {
    if (colors[name]) continue;
    throw invalidValue('format', name, `must be one of: '${Object.keys(colors).join("', '")}'`);
  }
  if (validateStream) {
    const process = require('./process');
    const mayColor = process.env.FORCE_COLOR !== undefined || stream?.isTTY;
    if (!mayColor || require('./tty').WriteStream.prototype.getColorDepth() <= 2) return text;
  }
  return names.reduceRight((inner, name) => {
    const [open, close] = colors[name].map((code) => `\x1b[${code}m`);
    // Where an inner style ends, this one starts again. Bold and dim add up, so the inner one must really end.
    const resume = name === 'bold' || name === 'dim' ? close + open : open;
    const resumed = inner.replaceAll(close, (code, at) => at + code.length < inner.length ? resume : code);
    return open + resumed + close;
  }, text);
}

/** ECMA-48's command strings, control sequences and short escapes. */
// eslint-disable-next-line no-control-regex
const escapes = /\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|(?:\x1b\[|\x9b)[0-?]*[@-~]|\x1b[()#]?[0-9=>A-Zc]/g;

/** @param {string} text */
function stripVTControlCharacters(text) {
  checkType(text, 'str', 'string');
  return text.replace(escapes, '');
}

module.exports = { colors, styleText, stripVTControlCharacters };
