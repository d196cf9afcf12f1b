import { timedLayouts, times } from "./support/layout.js";

const sheet = "#root > div { contain: strict; height: 20px }";
const markup = `<div>0</div>${times(1000, (i) => `<p>${i}</p>`)}`;
timedLayouts(sheet, markup, 1500, (box, i) => { box.firstChild.data = i; });
