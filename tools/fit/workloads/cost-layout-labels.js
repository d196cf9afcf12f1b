import { timedLayouts } from "./support/layout.js";

const sheet = "";
const markup = `<div>${"<div>label</div>".repeat(800)}</div>`;
timedLayouts(sheet, markup, 6, (list, round) => {
  let i = 800 * round;
  for (const row of list.children) row.firstChild.data = `item ${i++}`;
});
