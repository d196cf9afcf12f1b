import { timed } from "./support/timed.js";

timed((root) => {
  const size = 700, from = new Float32Array(size * size).map((_, i) => i % 251), to = new Float32Array(size * size);
  for (let pass = 0; pass < 4; pass++) {
    for (let y = 1; y < size - 1; y++) {
      for (let x = 1; x < size - 1; x++) {
        const i = y * size + x;
        to[i] = (from[i - 1] + from[i + 1] + from[i - size] + from[i + size] + from[i]) / 5;
      }
    }
  }
  return to[5000];
});
