import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 20000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  const text = rows.map((row) => [row.id, row.name, row.group, row.price.toFixed(2)].join(",")).join("\n");
  return text.split("\n").map((line) => line.split(",")).filter((cells) => cells[1].toUpperCase().includes("9")).length;
});
