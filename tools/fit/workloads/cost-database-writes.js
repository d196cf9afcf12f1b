import { records } from "./support/data.js";
import { timed } from "./support/timed.js";

const items = records(1500);
const opening = indexedDB.open(`items-${Math.random()}`);
opening.onupgradeneeded = () => opening.result.createObjectStore("items", { keyPath: "id" });

opening.onsuccess = () => timed(() => {
  const store = opening.result.transaction("items", "readwrite").objectStore("items");
  for (const item of items) store.put(item);
});
