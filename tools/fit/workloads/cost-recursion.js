import { timed } from "./support/timed.js";

timed((root) => {
  const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2);
  return fib(30);
});
