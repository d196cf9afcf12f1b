import { range } from "./support/data.js";
import { timed } from "./support/timed.js";

const bytes = new Uint8Array(20000);

timed(() => range(1000, () => crypto.subtle.digest("SHA-256", bytes)));
