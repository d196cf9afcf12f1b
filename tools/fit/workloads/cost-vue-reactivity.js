import { computed, reactive } from "vue";
import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 4000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  const state = reactive(rows), total = computed(() => state.reduce((sum, row) => sum + row.price, 0));
  for (let i = 0; i < 10; i++) state[i].price = total.value % 100;
});
