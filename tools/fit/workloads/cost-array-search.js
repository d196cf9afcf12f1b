import { timed } from "./support/timed.js";

timed((root) => {
  const unique = [];
  for (let i = 0; i < 12000; i++) {
    const n = (i * 7919) % 8009;
    if (!unique.includes(n)) unique.push(n);
  }
  return unique.length;
});
