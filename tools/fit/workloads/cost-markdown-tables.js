import { marked } from "marked";
import { timed } from "./support/timed.js";

timed((root) => {
  return marked.parse("| a | b |\n| - | - |\n| **1** | 2 |\n| 3 | _4_ |\n\n1. first\n2. second\n\n> quoted\n\n".repeat(300)).length;
});
