import Sortable from "sortablejs";
let drops = 0;
for (const list of document.querySelectorAll("ul")) {
  Sortable.create(list, {
    group: "shopping",
    forceFallback: false,
    onStart: (e) => console.log("start", e.item.id),
    onEnd(e) {
      console.log(`${e.item.id} from ${e.from.id} ${e.oldIndex} to ${e.to.id} ${e.newIndex}`);
      if (++drops === 3) setTimeout(report, 200);
    },
  });
}
function report() {
  for (const e of document.querySelectorAll("li")) {
    console.log(`${e.id} in ${e.parentNode.id}: ${e.draggable} [${e.className}] [${e.style.cssText}]`);
  }
  console.log("done");
}
