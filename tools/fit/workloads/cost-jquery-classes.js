import $ from "jquery";
import { timed } from "./support/timed.js";

document.getElementById("root").innerHTML = "<p>row</p>".repeat(3000);

timed((root) => {
  for (let i = 0; i < 5; i++) $(root).find("p").filter((n) => n % 2).toggleClass("odd").attr("title", i).data("n", i);
});
