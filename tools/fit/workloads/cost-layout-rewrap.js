import { timedLayouts, times, words } from "./support/layout.js";

const sheet = "";
const markup = `<div>${times(100, (i) => `<p>${words(150, i)}</p>`)}</div>`;
timedLayouts(sheet, markup, 12, (list, i) => { list.style.width = `${400 + 9 * i}px`; });
