// Makes the page's elements. A run's text only ever becomes text nodes.
/* exported byId, element, prose, placeOf, labelOf, reveal */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Sets the parts of a sentence that are between backticks as code. @param {string} sentence */
const prose = (sentence) => sentence.split('`').map((part, i) => (i % 2 ? element('code', '', part) : part));

/** @param {number} number */
const placeOf = (number) => run.places[number - 1];

/** @param {Place} place */
function labelOf(place) {
  const file = run.files[place.file].name.split('/').pop();
  return run.files.length > 1 ? `${file}:${place.line}` : `line ${place.line}`;
}

/** Scrolls a list, and not the window, until an entry is in sight. @param {HTMLElement} list @param {HTMLElement} entry */
function reveal(list, entry) {
  const top = entry.offsetTop - list.scrollTop;
  if (top < 0 || top + entry.offsetHeight > list.clientHeight) list.scrollTop = entry.offsetTop - list.clientHeight / 3;
}
