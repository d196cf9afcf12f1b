import { timed } from "./support/timed.js";

timed((root) => {
  const n = 160, a = Array.from({ length: n }, (_, i) => Array.from({ length: n }, (_, j) => i * j % 7));
  return a.map((row) => row.map((_, j) => { let sum = 0; for (let k = 0; k < n; k++) sum += row[k] * a[k][j]; return sum; })).length;
});
