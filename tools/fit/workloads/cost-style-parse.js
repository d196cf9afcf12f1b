import { addSheet, restyling } from "./support/styles.js";
import { timed } from "./support/timed.js";

timed(restyling(1, () => {
  const sheet = addSheet("");
  for (let i = 0; i < 250; i++) sheet.append(`.c${i} { margin: ${i}px; color: #123456; display: flex }`);
}));
