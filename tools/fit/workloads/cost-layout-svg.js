import { timedLayouts } from "./support/layout.js";

const sheet = "";
const markup = `<svg>${'<circle r="2"/>'.repeat(1500)}</svg>`;
timedLayouts(sheet, markup, 10, (chart, i) => { for (const dot of chart.children) dot.setAttribute("cx", i); });
