import { timed } from "./support/timed.js";

timed((root) => {
  class Node {
    constructor(key) { this.key = key; this.left = this.right = null; }
    add(key) {
      const side = key < this.key ? "left" : "right";
      if (this[side]) this[side].add(key); else this[side] = new Node(key);
    }
    get size() { return 1 + (this.left?.size ?? 0) + (this.right?.size ?? 0); }
  }
  const tree = new Node(25000);
  for (let i = 0; i < 50000; i++) tree.add((i * 7919) % 50021);
  return tree.size;
});
