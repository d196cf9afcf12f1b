import { timed } from "./support/timed.js";

document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(1000);

timed((root) => {
  for (const row of root.children) row.animate({ opacity: [0, 1] }, 1000);
  return root.offsetHeight;
});
