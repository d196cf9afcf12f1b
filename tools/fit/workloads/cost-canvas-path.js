import { timed } from "./support/timed.js";

const context = document.getElementById("root").appendChild(document.createElement("canvas")).getContext("2d");

timed(() => {
  for (let i = 0; i < 200000; i++) context.lineTo(i % 300, (i * 7) % 150);
  context.beginPath();
});
