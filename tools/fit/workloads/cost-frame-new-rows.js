import { timedToFrame } from "./support/timed.js";

timedToFrame((root) => { root.innerHTML = '<div class="row"><span>row</span></div>'.repeat(3000); });
