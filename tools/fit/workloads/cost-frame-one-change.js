import { timedToFrame } from "./support/timed.js";

timedToFrame((root) => { root.innerHTML = "<p>Saved</p>"; });
