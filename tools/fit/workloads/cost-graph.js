import { timed } from "./support/timed.js";

timed((root) => {
  const size = 300, distance = new Map([[0, 0]]), queue = [0];
  for (const cell of queue) {
    for (const next of [cell + 1, cell - 1, cell + size, cell - size]) {
      if (next >= 0 && next < size * size && !distance.has(next)) { distance.set(next, distance.get(cell) + 1); queue.push(next); }
    }
  }
  return distance.size;
});
