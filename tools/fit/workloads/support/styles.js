// Joins the texts that make gives for each number below count.
export const repeat = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");

// Returns the markup of rows that have four elements each.
export const rows = (count) => '<div class="row"><b>name</b> <span>value</span> <i>note</i></div>'.repeat(count);

// Adds a style element, and returns it.
export function addSheet(text) {
  return document.head.appendChild(Object.assign(document.createElement("style"), { textContent: text }));
}

// Makes a change some times, and forces style but not layout after each.
export function restyling(times, change) {
  return (root) => {
    for (let i = 0; i < times; i++) {
      change(root, i);
      globalThis.result = getComputedStyle(root).color;
    }
  };
}
