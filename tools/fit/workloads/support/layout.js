import { timed } from "./timed.js";

const WORDS = "the quick brown fox jumps over a lazy dog while seven wizards quietly box with frozen jugs".split(" ");

// A text of some words that differs for each seed, since a browser remembers the short texts that it has shaped.
export function words(count, seed) {
  return `${seed} ${Array.from({ length: count - 1 }, (_, i) => WORDS[(seed + i * 7) % WORDS.length]).join(" ")}`;
}

export function times(count, markup) {
  return Array.from({ length: count }, (_, i) => markup(i)).join("");
}

// Shows some markup, and later times some rounds of a change, each with the layout that follows it.
export function timedLayouts(sheet, markup, rounds, change) {
  document.head.appendChild(document.createElement("style")).textContent = sheet;
  document.getElementById("root").innerHTML = markup;
  timed((root) => {
    for (let round = 0; round < rounds; round++) {
      change(root.firstElementChild, round);
      root.getBoundingClientRect();
    }
  });
}
