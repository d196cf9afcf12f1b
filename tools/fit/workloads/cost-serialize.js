import { range } from "./support/data.js";
import { timed } from "./support/timed.js";

const box = document.createElement("div");
box.innerHTML = range(500, (i) => `<p class="row"><a href="#${i}">Link</a> and some text</p>`).join("");

timed(() => range(100, () => box.innerHTML.length + box.textContent.length));
