import { timed } from "./support/timed.js";

const state = new Proxy({ count: 0 }, { get: (target, key) => target[key] });

timed(() => {
  for (let i = 0; i < 200000; i++) state.count += state.count & 1 || 1;
});
