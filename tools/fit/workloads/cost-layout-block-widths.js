import { timedLayouts } from "./support/layout.js";

const sheet = "p { height: 2px; margin: 0 }";
const markup = `<div>${"<div><p></p><p></p></div>".repeat(700)}</div>`;
timedLayouts(sheet, markup, 12, (list, i) => { list.style.width = `${500 + i}px`; });
