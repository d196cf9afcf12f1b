import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 20000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  let total = 0;
  for (let i = 0; i < 10; i++) total += rows.map((row) => ({ ...row, price: row.price + i })).filter((row) => row.group > 5).reduce((sum, row) => sum + row.price, 0);
  return total;
});
