import { addSheet, restyling, rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet(".on .none { top: 0 }");
document.getElementById("root").innerHTML = rows(1500);

timed(restyling(150, (root) => root.classList.toggle("on")));
