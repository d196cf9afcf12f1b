import { range } from "./support/data.js";
import { timed } from "./support/timed.js";

timed(() => range(200, (i) => fetch(`cost-requests.html?${i}`)));
