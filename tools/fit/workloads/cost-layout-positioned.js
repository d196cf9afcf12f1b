import { timedLayouts, times } from "./support/layout.js";

const sheet = "#root > div { position: relative } p { position: absolute; top: 0; left: 0 }";
const markup = `<div>${times(600, (i) => `<p>${i}</p>`)}</div>`;
timedLayouts(sheet, markup, 80, (area, i) => { area.firstChild.style.left = `${i + 1}px`; });
