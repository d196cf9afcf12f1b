import { timed } from "./support/timed.js";

timed((root) => {
  const list = document.createElement("ul");
  for (let i = 0; i < 10000; i++) {
    const item = list.appendChild(document.createElement("li"));
    item.setAttribute("data-id", i);
    item.classList.add("row");
    item.textContent = i;
  }
  return list.childElementCount;
});
