import { prose, range } from "./support/data.js";
import { timed } from "./support/timed.js";

const line = prose(12);

timed(() => range(8000, (i) => new RegExp(`\\bword${i}(s|ed)?\\b`, "i").test(line)));
