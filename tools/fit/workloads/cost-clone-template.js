import { timed } from "./support/timed.js";

timed((root) => {
  const template = document.createElement("template");
  template.innerHTML = "<article><h2></h2><p>Some words about it.</p></article>";
  for (let i = 0; i < 1500; i++) {
    const card = template.content.cloneNode(true);
    card.querySelector("h2").textContent = "Card " + i;
    root.append(card);
  }
  return root.offsetHeight;
});
