import { addSheet, repeat, restyling } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet("p { margin: 1px; padding: 2px; border: 1px solid; background: #eee; font: 12px serif }");
document.getElementById("root").innerHTML = repeat(2500, (i) => `<p style="top: ${i}px"></p>`);

timed(restyling(3, (root, i) => (root.style.cursor = ["move", "wait", "help"][i])));
