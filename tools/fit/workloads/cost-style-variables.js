import { addSheet, repeat, restyling } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet(`p { ${repeat(30, (i) => `--t${i}: calc(var(--unit) * ${i});`)} }`);
document.getElementById("root").innerHTML = repeat(300, (i) => `<p style="top: ${i}px"></p>`);

timed(restyling(5, (root, i) => root.style.setProperty("--unit", `${i}px`)));
