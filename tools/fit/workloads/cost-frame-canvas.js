import { timedToFrame } from "./support/timed.js";

const canvas = Object.assign(document.createElement("canvas"), { width: 700, height: 400 });
const context = document.getElementById("root").appendChild(canvas).getContext("2d");

timedToFrame(() => {
  for (let i = 0; i < 2000; i++) {
    context.beginPath();
    context.arc(i % 700, (i * 7) % 400, 3, 0, 7);
    context.fill();
    context.stroke();
  }
});
