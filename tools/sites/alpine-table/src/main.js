import { probe, count, text } from "probe";
import Alpine from "alpinejs";
import autoAnimate from "@formkit/auto-animate";
import { DateTime } from "luxon";
const names = ["Émile", "adam", "Zoe", "bob", "Åsa"];
Alpine.data("orders", () => ({
  rows: Array.from({ length: 40 }, (_, id) => ({ id, name: names[id % 5] + " " + (id * 7) % 40, total: id * 1234.567 })),
  sort() { this.rows.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true })); },
  label: (row) => [row.name, row.total.toLocaleString("en-US", { style: "currency", currency: "EUR" }),
    DateTime.fromMillis(row.id * 9e9, { zone: "America/New_York", locale: "en-US" }).toLocaleString(DateTime.DATETIME_MED)].join(" "),
}));
Alpine.start();
setTimeout(() => autoAnimate(rows), 300);
probe("click", () => `${count("p")} rows, first ${text("p")}`);
