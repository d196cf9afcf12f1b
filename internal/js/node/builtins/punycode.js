// https://nodejs.org/api/punycode.html, by https://www.rfc-editor.org/rfc/rfc3492
'use strict';

const digits = 'abcdefghijklmnopqrstuvwxyz0123456789';
const base = 36;
const firstCodePoint = 128;
const firstBias = 72;

/** @param {number} k @param {number} bias */
const threshold = (k, bias) => Math.min(Math.max(k - bias, 1), 26);

/** Section 6.1. @param {number} delta @param {number} count @param {boolean} first */
function adapt(delta, count, first) {
  let scaled = Math.floor(delta / (first ? 700 : 2));
  scaled += Math.floor(scaled / count);
  let k = 0;
  for (; scaled > 455; k += base) scaled = Math.floor(scaled / (base - 1));
  return k + Math.floor(base * scaled / (scaled + 38));
}

const ucs2 = {
  /** @param {string} text */
  decode: (text) => Array.from(text, (character) => Number(character.codePointAt(0))),
  /** @param {number[]} points */
  encode: (points) => points.map((point) => String.fromCodePoint(point)).join(''),
};

/** Section 6.2. @param {string} input */
function decode(input) {
  const delimiter = Math.max(input.lastIndexOf('-'), 0);
  const points = ucs2.decode(input.slice(0, delimiter));
  if (points.some((point) => point >= firstCodePoint)) {
    throw new RangeError('Illegal input >= 0x80 (not a basic code point)');
  }
  let point = firstCodePoint;
  let bias = firstBias;
  let position = 0;
  for (let at = delimiter && delimiter + 1; at < input.length; position++) {
    const before = position;
    for (let k = base, weight = 1; ; k += base) {
      const digit = digits.indexOf(input[at++]?.toLowerCase());
      if (digit < 0) throw new RangeError('Invalid input');
      position += digit * weight;
      if (position >= 2 ** 31) throw new RangeError('Overflow: input needs wider integers to process');
      if (digit < threshold(k, bias)) break;
      weight *= base - threshold(k, bias);
    }
    bias = adapt(position - before, points.length + 1, before === 0);
    point += Math.floor(position / (points.length + 1));
    position %= points.length + 1;
    points.splice(position, 0, point);
  }
  return ucs2.encode(points);
}

/** @param {number} number @param {number} bias */
function encodeInteger(number, bias) {
  let text = '';
  let rest = number;
  for (let k = base; rest >= threshold(k, bias); k += base) {
    const t = threshold(k, bias);
    text += digits[t + (rest - t) % (base - t)];
    rest = Math.floor((rest - t) / (base - t));
  }
  return text + digits[rest];
}

/** Section 6.3. @param {string} input */
function encode(input) {
  const points = ucs2.decode(input);
  const basic = points.filter((point) => point < firstCodePoint);
  let output = basic.length ? `${ucs2.encode(basic)}-` : '';
  let handled = basic.length;
  let next = firstCodePoint;
  let bias = firstBias;
  let delta = 0;
  for (const current of new Set(points.filter((point) => point >= firstCodePoint).sort((a, b) => a - b))) {
    delta += (current - next) * (handled + 1);
    for (const point of points) {
      if (point < current) delta++;
      if (point !== current) continue;
      output += encodeInteger(delta, bias);
      bias = adapt(delta, handled + 1, handled === basic.length);
      delta = 0;
      handled++;
    }
    delta++;
    next = current + 1;
  }
  return output;
}

/** @param {string} name a domain, or an address of mail @param {(label: string) => string} convert */
function mapLabels(name, convert) {
  const start = name.indexOf('@') + 1;
  return name.slice(0, start) + name.slice(start).split(/[.\u3002\uff0e\uff61]/).map(convert).join('.');
}

module.exports = {
  version: '2.1.0', ucs2, decode, encode,
  /** @param {string} name */
  toASCII: (name) => mapLabels(name, (label) => /[\x7f-\uffff]/.test(label) ? `xn--${encode(label)}` : label),
  /** @param {string} name */
  toUnicode: (name) =>
    mapLabels(name, (label) => label.startsWith('xn--') ? decode(label.slice(4).toLowerCase()) : label),
};
