import { addSheet, restyling, rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet("body:has(.open) { outline-color: red }");
document.getElementById("root").innerHTML = rows(2000);

timed(restyling(200, (root) => root.lastChild.classList.toggle("open")));
