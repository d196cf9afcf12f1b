import { timedLayouts, times } from "./support/layout.js";

const sheet = "";
const markup = `<div>${times(400, (i) => `<p>${times(5, (j) => `<b>${i + j}</b> and `)}</p>`)}</div>`;
timedLayouts(sheet, markup, 10, (list, i) => { list.style.width = `${600 + i}px`; });
