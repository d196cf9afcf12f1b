import $ from "jquery";
import { timed } from "./support/timed.js";

timed((root) => {
  const list = $("<ul>").appendTo(root);
  for (let i = 0; i < 1500; i++) $("<li>").addClass("row").text("item " + i).on("click", () => {}).appendTo(list);
  return list.find("li.row").length;
});
