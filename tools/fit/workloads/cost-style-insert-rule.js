import { addSheet, repeat, restyling, rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet(repeat(1500, (i) => `.old${i} { margin-left: ${i % 9}px }`));
document.getElementById("root").innerHTML = rows(100);

timed(restyling(50, (_, i) => document.styleSheets[0].insertRule(`.new${i} { color: red }`)));
