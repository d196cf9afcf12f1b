import { timedLayouts, times } from "./support/layout.js";

const sheet = ".row { display: flex } .row > * { flex: 1 }";
const markup = `<div>${times(300, (i) => `<div class="row">${`<div>${i}</div>`.repeat(3)}</div>`)}</div>`;
timedLayouts(sheet, markup, 10, (list, i) => { list.style.width = `${500 + 3 * i}px`; });
