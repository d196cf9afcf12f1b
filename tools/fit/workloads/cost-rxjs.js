import { filter, map, range, scan } from "rxjs";
import { timed } from "./support/timed.js";

timed((root) => {
  let last;
  range(0, 300000).pipe(map((n) => n * 3), filter((n) => n % 2), scan((sum, n) => sum + n, 0)).subscribe((n) => { last = n; });
  return last;
});
