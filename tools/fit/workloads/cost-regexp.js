import { timed } from "./support/timed.js";

timed((root) => {
  const text = "Mail ann@example.org or call 555-0199 before 2024-05-17, please. ".repeat(8000);
  return text.replace(/\d{4}-\d\d-\d\d/g, "DATE").replace(/\b\w+@\w+\.\w+/g, (mail) => `<${mail}>`).match(/\w+/g).length;
});
