// Words and elements. All that a page has said reaches the document through `add`, as text.

/** @typedef {{function?: string, file: string, line: number}} Place */

/** @param {number} n @param {number} [digits] @returns {string} */
export const number = (n, digits = 0) => n.toLocaleString('en-US', { maximumFractionDigits: digits });

/** @param {number} time @returns {string} */
export const ms = (time) => `${number(time, Math.abs(time) < 10 ? 2 : 1)} ms`;

/** @param {number} n @param {string} noun @returns {string} */
export const many = (n, noun) => `${number(n)} ${noun}${n === 1 ? '' : 's'}`;

/** @param {Place} [at] @returns {string} */
export function place(at) {
  if (!at) return '';
  return at.function ? `${at.function} (${at.file}:${at.line})` : `${at.file}:${at.line}`;
}

/** @param {string} id @returns {HTMLElement} */
export const byId = (id) => document.getElementById(id);

/** @param {Element} parent @param {string} tag @param {string} [text] @param {string} [className] @returns {HTMLElement} */
export function add(parent, tag, text = '', className = '') {
  const element = document.createElement(tag);
  element.textContent = text;
  if (className) element.className = className;
  return parent.appendChild(element);
}
