// Times one further schedule of `loopsim explore`, on one core and on two, for each of some builds.
//
//   node bench-schedules.mjs LOOPSIM... -- PAGE.html [FLAG...]
//
// That is the difference between a short search and a long one. The page must have more schedules than either runs.
import { spawnSync } from 'node:child_process';

const words = process.argv.slice(2);
const builds = words.slice(0, words.indexOf('--'));
const page = words.slice(builds.length + 1);
const SHORT = 10, LONG = 110, ROUNDS = 3;

/** @param {string} loopsim @param {number} cores @param {number} runs @returns {{ms: number, runs: number}} */
function search(loopsim, cores, runs) {
  const start = performance.now();
  const env = { ...process.env, GOMAXPROCS: String(cores) };
  const { stdout } = spawnSync(loopsim, ['explore', ...page, '--json', '--max-runs', String(runs)], { env, encoding: 'utf8' });
  return { ms: performance.now() - start, runs: JSON.parse(stdout).runs };
}

/** @param {string} loopsim @param {number} cores */
function further(loopsim, cores) {
  const short = search(loopsim, cores, SHORT);
  const long = search(loopsim, cores, LONG);
  return (long.ms - short.ms) / (long.runs - short.runs);
}

console.log('| Build | One core | Two cores | Gain |\n| --- | --: | --: | --: |');
for (let round = 0; round < ROUNDS; round++) {
  for (const loopsim of builds) {
    const [one, two] = [further(loopsim, 1), further(loopsim, 2)];
    console.log(`| ${loopsim} | ${one.toFixed(1)} ms | ${two.toFixed(1)} ms | ${(one / two).toFixed(2)} |`);
  }
}
