import { useState } from "react";
import { createRoot } from "react-dom/client";
import { DndContext, PointerSensor, closestCenter, useSensor, useSensors } from "@dnd-kit/core";
import { SortableContext, arrayMove, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
function Item({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { transform: CSS.Transform.toString(transform), transition };
  return <li id={id} ref={setNodeRef} style={style} {...attributes} {...listeners}>{id}</li>;
}
let drops = 0;
function App() {
  const [items, setItems] = useState(["apples", "bread", "cheese", "dates", "eggs"]);
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint: { distance: 5 } }));
  function end({ active, over, delta }) {
    console.log(`${active.id} over ${over.id}, by ${delta.x},${delta.y}`);
    setItems(arrayMove(items, items.indexOf(active.id), items.indexOf(over.id)));
    if (++drops === 2) setTimeout(report, 600);
  }
  return <DndContext sensors={sensors} collisionDetection={closestCenter} onDragEnd={end}>
    <SortableContext items={items} strategy={verticalListSortingStrategy}>
      <ul>{items.map((id) => <Item key={id} id={id} />)}</ul>
    </SortableContext>
  </DndContext>;
}
function report() {
  for (const e of document.querySelectorAll("li")) console.log(`${e.id}: ${e.ariaPressed} [${e.style.cssText}]`);
  console.log(document.querySelector("[role=status]").textContent);
  console.log("done");
}
createRoot(document.getElementById("root")).render(<App />);
