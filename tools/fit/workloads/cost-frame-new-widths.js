import { timedToFrame } from "./support/timed.js";

document.getElementById("root").innerHTML = '<div class="row"><span>row</span></div>'.repeat(2000);

timedToFrame((root) => { for (const row of root.children) row.style.width = "50%"; });
