import { timed } from "./support/timed.js";

const money = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" }), day = new Intl.DateTimeFormat("en-US", { dateStyle: "medium" });

timed(() => Array.from({ length: 10000 }, (_, i) => money.format(i * 1.5) + day.format(i * 1e8)));
