/** @typedef {{id: number, score?: number}} Order */

/** @type {Order[]} */
const orders = Array.from({ length: 300 }, (_, id) => ({ id }));

/**
 * Stands in for a millisecond of real work.
 * @param {Order} order
 * @returns {number}
 */
function score(order) {
  const end = performance.now() + 1;
  while (performance.now() < end) {}
  return (order.id * 7919) % 101;
}
