import { timed } from "./support/timed.js";

timed((root) => {
  const counts = new Map(), seen = new Set();
  for (let i = 0; i < 200000; i++) {
    const word = "w" + (i * 7919) % 20011;
    counts.set(word, (counts.get(word) ?? 0) + 1);
    seen.add(i % 5003);
  }
  return counts.size + seen.size;
});
