import { timed } from "./support/timed.js";

document.head.appendChild(document.createElement("style")).textContent = ".row { margin: 2px } .on { opacity: 0.5 }";
document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(2000);

timed((root) => [...root.children].map((row) => {
  row.classList.add("on");
  const style = getComputedStyle(row);
  return style.opacity + style.transitionDuration + style.display;
}));
