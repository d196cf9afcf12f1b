import { timed } from "./support/timed.js";

timed((root) => {
  let calls = 0;
  for (const target of [root, document.body, document]) target.addEventListener("ping", () => calls++);
  for (let i = 0; i < 8000; i++) root.dispatchEvent(new CustomEvent("ping", { bubbles: true, detail: i }));
  return calls;
});
