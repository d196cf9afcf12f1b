import { timed } from "./support/timed.js";

timed(() => Array.from({ length: 1000 }, (_, i) =>
  (i * 1.5).toLocaleString("en-US", { style: "currency", currency: "USD" }) + new Date(i * 1e8).toLocaleDateString("en-US", { dateStyle: "medium" })));
