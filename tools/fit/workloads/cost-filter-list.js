import { timed } from "./support/timed.js";

document.getElementById("root").innerHTML = Array.from({ length: 4000 }, (_, i) => `<li>row ${i}</li>`).join("");

timed((root) => {
  for (const row of root.querySelectorAll("li")) row.hidden = !row.textContent.includes("7");
  return root.offsetHeight;
});
