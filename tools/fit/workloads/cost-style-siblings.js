import { addSheet, restyling, rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet(".on ~ .row { outline-color: red }");
document.getElementById("root").innerHTML = rows(1200);

timed(restyling(8, (root) => {
  root.firstChild.classList.toggle("on");
  return getComputedStyle(root.lastChild).color;
}));
