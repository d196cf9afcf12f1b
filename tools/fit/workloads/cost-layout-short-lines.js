import { timedLayouts, times, words } from "./support/layout.js";

const sheet = "";
const markup = `<div>${times(1000, (i) => `<div>${words(3, i)}</div>`)}</div>`;
timedLayouts(sheet, markup, 10, (list, i) => { list.style.width = `${500 + i}px`; });
