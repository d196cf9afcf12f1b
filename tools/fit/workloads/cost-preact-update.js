import { h, render } from "preact";
import { timed } from "./support/timed.js";

const rows = Array.from({ length: 2500 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
const table = (shift) => h("div", null, rows.map((row) => h("p", { key: row.id }, h("i", null, row.name), row.price + shift)));
render(table(0), document.getElementById("root"));

timed((root) => {
  render(table(1), root);
});
