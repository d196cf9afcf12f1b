import { timedToFrame } from "./support/timed.js";

document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(300);

timedToFrame((root) => {
  for (const row of root.children) {
    row.style.transform = "translateX(5px)";
    row.getBoundingClientRect();
  }
});
