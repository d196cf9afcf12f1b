import { cloneDeep, groupBy, orderBy } from "lodash-es";
import { timed } from "./support/timed.js";

timed((root) => {
  const rows = Array.from({ length: 10000 }, (_, id) => ({ id, name: `item ${id}`, group: id % 37, price: (id * 7919) % 1009 }));
  return Object.keys(groupBy(orderBy(cloneDeep(rows), ["group", "price"]), "group")).length;
});
