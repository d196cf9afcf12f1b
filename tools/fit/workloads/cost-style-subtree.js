import { addSheet, restyling, rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet(".on * { outline-color: red }");
document.getElementById("root").innerHTML = rows(600);

timed(restyling(10, (root) => root.classList.toggle("on")));
