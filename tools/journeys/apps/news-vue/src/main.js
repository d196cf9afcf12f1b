// A news site whose sections are rendered anew on each click.
import { createApp, h, ref } from "vue";
import "./news.css";
const words = "council budget river school market season court museum storm harbour vote festival study railway".split(" ");
const prose = (seed, n) => Array.from({ length: n }, (_, i) => words[(seed * 7 + i * i * 3 + i) % words.length]).join(" ");
const sections = ["home", "world", "business", "health"];
const Story = ({ seed }) => h("article", [h("div", { class: "picture" }), h("h3", h("a", { href: "#" }, prose(seed, 7))),
  h("p", prose(seed + 1, 45)), h("ul", [1, 2, 3].map((i) => h("li", h("a", { href: "#" }, prose(seed + i, 6)))))]);
const section = ref(0), menu = ref(false);
createApp(() => [
  h("header", [...sections.map((id, i) => h("button", { id, class: { on: i === section.value }, onClick: () => (section.value = i) }, id)),
    h("button", { id: "more", onClick: () => (menu.value = !menu.value) }, "more"),
    h("menu", { class: { open: menu.value } }, words.map((word) => h("li", word)))]),
  h("main", { key: section.value }, Array.from({ length: 8 }, (_, i) => h("section", [h("h2", prose(i, 2)),
    ...Array.from({ length: 9 }, (_, j) => h(Story, { seed: section.value * 100 + i * 9 + j }))]))),
]).mount("#root");
