import { h, render } from "preact";
import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 2000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  const Row = ({ row }) => h("li", { class: "row" }, h("b", null, row.name), row.price);
  render(h("ul", null, rows.map((row) => h(Row, { key: row.id, row }))), root);
});
