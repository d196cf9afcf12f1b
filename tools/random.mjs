// A seeded source of random choices, for the generators beside this file.

/** @param {number} seed */
export function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  /** @param {number} n @returns {number} a whole number from 0 to n - 1 */
  const below = (n) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state ^ (state >>> 15)) >>> 0) / 2 ** 32 * n);
  };
  /** @template T @param {T[]} items @returns {T} */
  const pick = (items) => items[below(items.length)];
  return { below, pick };
}
