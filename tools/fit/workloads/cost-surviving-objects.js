import { range } from "./support/data.js";
import { timed } from "./support/timed.js";

const ids = range(300000, (i) => i);

timed(() => ids.map((id) => ({ id, tags: [id], place: { x: id, y: id } })));
