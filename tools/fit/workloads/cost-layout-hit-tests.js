import { timedLayouts, times } from "./support/layout.js";

const sheet = "";
const markup = `<div>${times(2000, (i) => `<div>${i}</div>`)}</div>`;
timedLayouts(sheet, markup, 300, (_, i) => document.elementFromPoint(20, i));
