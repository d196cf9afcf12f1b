import { restyling, rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

document.getElementById("root").innerHTML = rows(800);

timed(restyling(10, (root, i) => (root.style.pointerEvents = i % 2 ? "auto" : "none")));
