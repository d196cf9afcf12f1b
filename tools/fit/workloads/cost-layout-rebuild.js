import { timedLayouts, times } from "./support/layout.js";

const sheet = "";
const markup = `<div>${times(500, (i) => `<div><div>${i}</div><div></div></div>`)}</div>`;
timedLayouts(sheet, markup, 12, (panel) => { panel.hidden = !panel.hidden; });
