import { timedLayouts, times } from "./support/layout.js";

const sheet = "#root > div { position: absolute; top: 0 }";
const markup = `<div>tip</div>${times(2000, (i) => `<p>${i}</p>`)}`;
timedLayouts(sheet, markup, 150, (tip, i) => { tip.style.left = `${i}px`; });
