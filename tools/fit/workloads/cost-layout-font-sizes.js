import { timedLayouts } from "./support/layout.js";

const sheet = "";
const markup = "<h1>A heading that grows</h1>";
timedLayouts(sheet, markup, 200, (heading, i) => { heading.style.fontSize = `${10 + i / 4}px`; });
