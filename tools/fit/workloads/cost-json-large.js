import { timed } from "./support/timed.js";

const rows = Array.from({ length: 50000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));

timed((root) => {
  return JSON.parse(JSON.stringify(rows, null, 1)).length;
});
