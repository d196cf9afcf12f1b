import { timed } from "./support/timed.js";

document.head.appendChild(document.createElement("style")).textContent = ".dark { color: white; --edge: 2px } .dark .row { background: black; outline-width: var(--edge) }";
document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(5000);

timed((root) => {
  root.className = "dark";
  return root.offsetHeight;
});
