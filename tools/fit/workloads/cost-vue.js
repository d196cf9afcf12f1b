import { createApp, h, reactive } from "vue";
import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 1500 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  const state = reactive(rows), Row = { props: ["row"], setup: (props) => () => h("li", [h("b", props.row.name), props.row.price]) };
  createApp({ render: () => h("ul", state.map((row) => h(Row, { key: row.id, row }))) }).mount(root);
});
