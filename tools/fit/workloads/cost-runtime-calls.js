import { records } from "./support/data.js";
import { timed } from "./support/timed.js";

const items = records(20000);

timed(() => items.map((item, i) => {
  delete item.name;
  Object.defineProperty(item, "label", { value: (item.price / 7).toFixed(2) });
  return new Date(1e12 + i * 1e7).toISOString();
}));
