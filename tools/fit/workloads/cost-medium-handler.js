import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 3000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  const groups = {};
  for (const row of rows) (groups[row.group] ??= []).push(row);
  return Object.entries(groups).map(([name, members]) => `${name}: ${members.reduce((sum, row) => sum + row.price, 0)}`).join().length;
});
