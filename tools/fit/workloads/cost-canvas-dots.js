import { timed } from "./support/timed.js";

const context = document.getElementById("root").appendChild(document.createElement("canvas")).getContext("2d");

timed(() => {
  for (let i = 0; i < 4000; i++) {
    context.fillStyle = i % 2 ? "teal" : "#f80";
    context.beginPath();
    context.arc(i % 300, (i * 7) % 150, 3, 0, 7);
    context.fill();
    context.stroke();
  }
});
