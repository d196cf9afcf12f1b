import { addSheet, restyling } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet(".on { outline-color: red }");

timed(restyling(5000, (root) => root.classList.toggle("on")));
