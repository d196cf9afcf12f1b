import { parse } from "acorn";
import { timed } from "./support/timed.js";

timed((root) => {
  return parse("{ function add(a, b = 2) { const c = [a, b].map((x) => x * 2); return `${c}` + { a, b }.a; } }\n".repeat(600), { ecmaVersion: 2022 }).body.length;
});
