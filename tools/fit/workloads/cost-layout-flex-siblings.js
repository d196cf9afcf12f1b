import { timedLayouts, times } from "./support/layout.js";

const sheet = "#root > div { display: flex; flex-direction: column }";
const markup = `<div>${times(600, (i) => `<div>${i}</div>`)}</div>`;
timedLayouts(sheet, markup, 60, (list, i) => { list.firstChild.style.height = `${20 + i}px`; });
