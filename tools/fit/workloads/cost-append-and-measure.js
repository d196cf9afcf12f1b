import { timed } from "./support/timed.js";

timed((root) => {
  for (let i = 0; i < 500; i++) {
    root.appendChild(document.createElement("p")).textContent = "message " + i;
    root.scrollTop = root.scrollHeight;
  }
});
