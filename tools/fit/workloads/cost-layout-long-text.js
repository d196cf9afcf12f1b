import { timedLayouts, words } from "./support/layout.js";

const sheet = "";
const markup = "<p></p>";
timedLayouts(sheet, markup, 10, (p, i) => { p.textContent = words(20, i).repeat(400); });
