import { timed } from "./support/timed.js";

timed((root) => {
  for (let i = 0; i < 20; i++) root.append(document.createElement("iframe"));
});
