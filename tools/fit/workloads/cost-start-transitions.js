import { timed } from "./support/timed.js";

document.head.appendChild(document.createElement("style")).textContent = ".row { transition: opacity 1s, transform 1s } .gone .row { opacity: 0; transform: translateX(9px) }";
document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(1000);

timed((root) => {
  root.className = "gone";
  return root.offsetHeight;
});
