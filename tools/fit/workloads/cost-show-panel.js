import { timed } from "./support/timed.js";

document.head.appendChild(document.createElement("style")).textContent = "#root:not(.open) { display: none } .row { display: flex; padding: 2px }";
document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(2000);

timed((root) => {
  root.className = "open";
  return root.offsetHeight;
});
