import { timed } from "./support/timed.js";

document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(2000);

timed((root) => {
  let found = 0;
  for (let i = 0; i < 100; i++) found += root.querySelectorAll(".row > span").length + root.querySelectorAll("[data-none]").length;
  return found;
});
