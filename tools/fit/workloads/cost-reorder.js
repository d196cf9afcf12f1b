import { timed } from "./support/timed.js";

document.getElementById("root").innerHTML = Array.from({ length: 2000 }, (_, i) => `<div data-key="${(i * 7919) % 2003}">row</div>`).join("");

timed((root) => {
  root.append(...[...root.children].sort((a, b) => a.dataset.key - b.dataset.key));
});
