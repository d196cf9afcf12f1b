import { timed } from "./support/timed.js";

timed(() => Array.from({ length: 2000 }, (_, i) => new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 }).format(i / 7)));
