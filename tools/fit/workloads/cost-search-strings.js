import { range } from "./support/data.js";
import { timed } from "./support/timed.js";

const ids = range(4000, (i) => `sku-${10000 + i}`);
const wanted = range(4000, (i) => `sku-${12000 + i}`);

timed(() => wanted.filter((id) => ids.includes(id)));
