import { rows } from "./support/styles.js";
import { timed } from "./support/timed.js";

document.getElementById("root").innerHTML = rows(60);

timed((root) => [...root.children].map((row) => {
  const style = getComputedStyle(row);
  return [...style].map((name) => style.getPropertyValue(name));
}));
