import { addSheet, restyling } from "./support/styles.js";
import { timed } from "./support/timed.js";

addSheet("i::before, i::after { content: ''; color: red }");

timed(restyling(1, (root) => (root.innerHTML = "<p><i></i></p>".repeat(2500))));
