import { timed } from "./support/timed.js";

timed((root) => {
  for (let i = 0; i < 20; i++) root.appendChild(document.createElement("iframe")).contentWindow.index = i;
});
