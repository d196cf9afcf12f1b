import { timedLayouts, times } from "./support/layout.js";

const sheet = "";
const markup = `<form>${times(150, (i) => `<p><input value="${i}"><select><option>${i}</select></p>`)}</form>`;
timedLayouts(sheet, markup, 10, (form) => { form.hidden = !form.hidden; });
