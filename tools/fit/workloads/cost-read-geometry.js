import { timed } from "./support/timed.js";

document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(2000);

timed((root) => {
  let sum = 0;
  for (let i = 0; i < 5; i++) for (const row of root.children) sum += row.getBoundingClientRect().top + row.offsetHeight;
  return sum;
});
