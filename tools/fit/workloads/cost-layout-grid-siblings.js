import { timedLayouts, times } from "./support/layout.js";

const sheet = "#root > div { display: grid; grid-template-columns: repeat(6, 1fr) }";
const markup = `<div>${times(600, (i) => `<div>${i}</div>`)}</div>`;
timedLayouts(sheet, markup, 40, (list, i) => { list.firstChild.style.height = `${20 + i}px`; });
