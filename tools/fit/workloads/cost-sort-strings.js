import { timed } from "./support/timed.js";

timed((root) => {
  return Array.from({ length: 50000 }, (_, i) => "name " + (i * 7919) % 50021).sort().length;
});
