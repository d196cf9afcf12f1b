import { timed } from "./support/timed.js";

customElements.define("x-row", class extends HTMLElement {
  static observedAttributes = ["value"];
  attributeChangedCallback() {
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }
});
let parent = document.createElement("div");
for (let i = 0; i < 15; i++) parent = parent.appendChild(document.createElement("div"));
const row = parent.appendChild(document.createElement("x-row"));

timed(() => {
  for (let i = 0; i < 8000; i++) row.setAttribute("value", i);
});
