import { range } from "./support/data.js";
import { timed } from "./support/timed.js";

function check(i) {
  throw new RangeError(`row ${i}`);
}

timed(() => range(8000, (i) => {
  try {
    return check(i);
  } catch (error) {
    return error.message;
  }
}));
