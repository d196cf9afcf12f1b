import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 2000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  root.innerHTML = "<ul>" + rows.map((row) => `<li class="row"><b>${row.name}</b> <span>${row.price}</span></li>`).join("") + "</ul>";
  return root.offsetHeight;
});
