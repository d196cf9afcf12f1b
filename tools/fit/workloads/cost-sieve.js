import { timed } from "./support/timed.js";

timed((root) => {
  const composite = new Uint8Array(3e6), primes = [];
  for (let i = 2; i < composite.length; i++) {
    if (composite[i]) continue;
    primes.push(i);
    for (let j = i * i; j < composite.length; j += i) composite[j] = 1;
  }
  return primes.length;
});
