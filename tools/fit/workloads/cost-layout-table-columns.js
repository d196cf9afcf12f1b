import { timedLayouts, times } from "./support/layout.js";

const sheet = "table { width: 700px }";
const markup = `<table>${times(150, (i) => `<tr>${`<td>${i}</td>`.repeat(8)}</tr>`)}</table>`;
timedLayouts(sheet, markup, 8, (table) => { table.rows[0].cells[0].firstChild.data += "m"; });
