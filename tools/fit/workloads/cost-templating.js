import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 15000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  const escape = (text) => String(text).replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
  return rows.map((row) => `<tr><td>${escape(row.name + " <new>")}</td><td>${escape(row.price)}</td></tr>`).join("").length;
});
