// Shows a step's source and its console.
/* global byId, element, placeOf, reveal */
/* exported showSource, showConsole */

/** The most lines of a file, or of the console, that are in the document at once. */
const MAX_LINES = 400;

/** Returns the place of a step, or else of the nearest one that has any. @param {number} index */
function nearestPlace(index) {
  const step = run.steps.findLast((other, i) => i <= index && other.at) ?? run.steps.find((other) => other.at);
  return step?.at ? placeOf(step.at) : undefined;
}

/** @param {number} index of the step */
function showSource(index) {
  const step = run.steps[index];
  const place = nearestPlace(index);
  const list = byId('source');
  if (!place) return;
  const file = run.files[place.file];
  const callers = (step.stack ?? []).map(placeOf).filter((frame) => frame.file === place.file);
  let first = place.line;
  let last = place.line;
  while (first - 1 in file.lines && place.line - first < MAX_LINES) first--;
  while (last + 1 in file.lines && last - place.line < MAX_LINES) last++;
  if (file.lines[last] === '' && last > place.line) last--;

  const lines = [];
  for (let number = first; number <= last; number++) {
    const text = number === place.line && place.excerpt ? `… ${place.excerpt}` : file.lines[number];
    const line = element('li', callers.some((frame) => frame.line === number) ? 'caller' : '', text ?? '(no source)');
    line.dataset.line = String(number);
    lines.push(line);
  }
  const current = lines[place.line - first];
  if (step.at) current.ariaCurrent = 'step';
  byId('file').textContent = file.name;
  list.dataset.kind = step.kind;
  list.replaceChildren(...lines);
  reveal(list, current);
}

/** @param {number} index of the step */
function showConsole(index) {
  const printed = run.console.filter((line) => line.step <= index);
  const lines = printed.slice(-MAX_LINES)
    .map((line) => element('li', line.step === index ? `${line.method} new` : line.method, line.text));
  if (printed.length > lines.length) lines.unshift(element('li', 'hint', `${printed.length - lines.length} earlier lines`));
  const list = byId('console');
  list.replaceChildren(...lines);
  list.scrollTop = list.scrollHeight;
}
