import { addSheet, restyling, rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet("#root { display: none }");
document.getElementById("root").innerHTML = rows(1000);

timed(restyling(15, (root, i) => {
  for (const { style } of root.children) Object.assign(style, { left: `${i}px`, color: i % 2 ? "red" : "blue" });
}));
