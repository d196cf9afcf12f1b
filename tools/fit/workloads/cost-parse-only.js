import { timed } from "./support/timed.js";

timed((root) => {
  for (let i = 0; i < 20; i++) document.createElement("div").innerHTML = '<p class="a"><a href="#x">link</a> text</p>'.repeat(500);
});
