import { prose, range } from "./support/data.js";
import { timed } from "./support/timed.js";

const text = prose(2000);

timed(() => range(300, (i) => [
  atob(btoa(text)).length,
  new TextDecoder().decode(new TextEncoder().encode(text)).length,
  range(20, (j) => new URL(`/items/${i}?page=${j}`, "https://example.com").pathname),
]));
