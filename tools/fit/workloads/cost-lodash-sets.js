import { differenceBy, range, sortBy, uniqBy } from "lodash-es";
import { timed } from "./support/timed.js";

timed((root) => {
  const a = range(30000).map((n) => ({ id: (n * 7919) % 9973 })), b = range(5000).map((id) => ({ id }));
  return uniqBy(a, "id").length + differenceBy(a, b, "id").length + sortBy(a, "id").length;
});
