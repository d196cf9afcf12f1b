import { timed } from "./support/timed.js";

const rows = Array.from({ length: 3000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));

timed((root) => {
  let length = 0;
  for (let i = 0; i < 10; i++) length += structuredClone(rows).length;
  return length;
});
