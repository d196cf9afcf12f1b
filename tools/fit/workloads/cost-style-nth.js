import { addSheet, restyling, rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet(".row:nth-child(odd) { background: #eee }");
document.getElementById("root").innerHTML = rows(1000);

timed(restyling(20, (root) => root.insertAdjacentHTML("afterbegin", rows(1))));
