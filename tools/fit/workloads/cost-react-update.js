import { createElement as h } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { timed } from "./support/timed.js";

const rows = Array.from({ length: 3000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
const Row = ({ row, shift }) => h("li", { className: row.group > 9 * shift ? "a" : "b" }, h("b", null, row.name), row.price + shift);
const list = (shift) => h("ul", null, rows.map((row) => h(Row, { key: row.id, row, shift })));
const app = createRoot(document.getElementById("root"));
app.render(list(0));

timed((root) => {
  flushSync(() => app.render(list(1)));
});
