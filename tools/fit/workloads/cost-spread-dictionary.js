import { records } from "./support/data.js";
import { timed } from "./support/timed.js";

const items = records(500);

timed(() => items.reduce((all, item) => ({ ...all, [item.id]: item }), {}));
