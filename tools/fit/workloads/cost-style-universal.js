import { addSheet, repeat, restyling, rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet(`.on * { top: 0 }` + repeat(60, (i) => `:is(.x${i}, .y${i}) :not(.z) { top: 0 }`));
document.getElementById("root").innerHTML = "<div>".repeat(10) + rows(150);

timed(restyling(4, (root) => root.classList.toggle("on")));
