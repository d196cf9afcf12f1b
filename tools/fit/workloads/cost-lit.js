import { html, render } from "lit";
import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 2000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  render(html`<ul>${rows.map((row) => html`<li class=${row.group}><b>${row.name}</b> ${row.price}</li>`)}</ul>`, root);
});
