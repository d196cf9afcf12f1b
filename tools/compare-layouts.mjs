// Counts the random layouts whose boxes all agree with their recording to a pixel, and names the others.
//
//   node tools/compare-layouts.mjs PAGE.html
//
// PAGE.html comes from random-layouts.mjs, with its recording beside it. The command is $LOOPSIM, or `loopsim` on PATH.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const [page] = process.argv.slice(2);
/** @type {string[]} */
const recorded = JSON.parse(readFileSync(page.replace(/\.html$/, '.json'), 'utf8')).observed.chromium[0].lines.slice(0, -1);
const printed = execFileSync(process.env.LOOPSIM ?? 'loopsim', ['run', page], { encoding: 'utf8', maxBuffer: 2 ** 30 }).split('\n');

/** @param {string} line @returns {number[]} */
const numbers = (line) => line.split(/,? /).map(Number);

/** @param {string} line @param {number} i @returns {boolean} */
function agrees(line, i) {
  const got = numbers(printed[i]);
  return numbers(line).every((n, j) => Math.abs(n - got[j]) <= 1.001);
}

const differing = [...recorded.keys()].filter((i) => !agrees(recorded[i], i));
console.log(`These differ: ${differing.join(' ')}`);
console.log(`${recorded.length - differing.length}/${recorded.length} layouts agree with Chromium to a pixel`);
