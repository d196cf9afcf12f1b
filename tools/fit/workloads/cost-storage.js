import { prose, range } from "./support/data.js";
import { timed } from "./support/timed.js";

const text = prose(300);

timed(() => range(1000, (i) => localStorage.setItem(`key${i % 50}`, text + i)));
