import { range } from "./support/data.js";
import { timed } from "./support/timed.js";

timed(() => range(1500, (i) => navigator.locks.request(`lock${i}`, () => {})));
