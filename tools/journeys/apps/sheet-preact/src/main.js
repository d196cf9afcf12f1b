// A table of 2,400 cells that is filtered and sorted.
import { h, render } from "preact";
import { useState } from "preact/hooks";
const all = Array.from({ length: 300 }, (_, i) => Array.from({ length: 8 }, (_, j) => (j ? (i * 7919 * j) % 1009 : `Item ${i}`)));
function Sheet() {
  const [filter, setFilter] = useState("");
  const [by, setBy] = useState(0);
  const rows = all.filter(([name]) => name.includes(filter)).sort((a, b) => a[by] - b[by] || 0);
  return [h("input", { id: "filter", onInput: (event) => setFilter(event.target.value) }),
    h("table", { border: 1 }, h("tr", null, all[0].map((_, j) => h("th", { onClick: () => setBy(j) }, `Column ${j}`))),
      rows.map((row) => h("tr", { key: row[0] }, row.map((cell) => h("td", null, cell)))))];
}
render(h(Sheet), root);
