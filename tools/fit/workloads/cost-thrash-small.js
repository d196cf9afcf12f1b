import { timed } from "./support/timed.js";

document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(300);

timed((root) => {
  for (const row of root.children) row.style.height = row.offsetHeight + 1 + "px";
});
