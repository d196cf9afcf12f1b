import { probe } from "probe";
import "bootstrap/dist/css/bootstrap.css";
import { Collapse, Modal } from "bootstrap";
import { computePosition, flip, offset } from "@floating-ui/dom";
const seen = [];
for (const type of ["shown.bs.modal", "shown.bs.collapse"]) document.addEventListener(type, () => seen.push(type));
go.onclick = async () => {
  new Collapse(more);
  new Modal(modal).show();
  const { x, placement } = await computePosition(side, tip, { placement: "left", middleware: [offset(8), flip()] });
  seen.push(`${placement} ${x}`);
};
probe("click", () => {
  const r = document.querySelector(".modal-content").getBoundingClientRect();
  return `side ${side.offsetWidth}x${side.offsetHeight}, modal ${r.x} ${r.y} ${r.width} ${r.height}, ${seen}`;
});
