import { addSheet, restyling } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet(".row { margin: 1px }");

timed(restyling(1, (root) => (root.innerHTML = "<div class=row><b></b><i></i></div>".repeat(5000))));
