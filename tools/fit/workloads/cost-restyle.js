import { timed } from "./support/timed.js";

document.head.appendChild(document.createElement("style")).textContent = ".wide { padding: 4px; color: red }";
document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(3000);

timed((root) => {
  for (const row of root.children) row.classList.add("wide");
  return root.offsetHeight;
});
