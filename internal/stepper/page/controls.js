// Moves through the steps, by button, slider, key and address.
/* global byId, element, prose, showConsole, showPhase, showQueues, showSource, showStack */

const PLAY_INTERVAL = 1200;
const lastIndex = run.steps.length - 1;
const slider = /** @type {HTMLInputElement} */ (byId('slider'));
let current = 0;
let player = 0;

/** @param {number} index */
function show(index) {
  current = Math.max(0, Math.min(index, lastIndex));
  const step = run.steps[current];
  byId('reason').dataset.kind = step.kind;
  byId('why').replaceChildren(...prose(step.why));
  byId('more').replaceChildren(...prose(step.more ?? ''));
  byId('position').textContent = `Step ${current + 1} of ${lastIndex + 1} · ${step.ms.toFixed(3)} ms`;
  slider.value = String(current);
  slider.ariaValueText = `Step ${current + 1}`;
  // A button that was really disabled would lose the focus.
  for (const id of ['first', 'back']) byId(id).ariaDisabled = String(current === 0);
  for (const id of ['forward', 'skip']) byId(id).ariaDisabled = String(current === lastIndex);
  showPhase(step);
  showStack(step);
  showQueues(current);
  showSource(current);
  showConsole(current);
}

function pause() {
  clearInterval(player);
  player = 0;
  byId('play').textContent = 'Play';
}

function playOrPause() {
  if (player) {
    pause();
    return;
  }
  byId('play').textContent = 'Pause';
  show(current === lastIndex ? 0 : current + 1);
  player = setInterval(() => (current < lastIndex ? show(current + 1) : pause()), PLAY_INTERVAL);
}

/** @param {number} index */
function go(index) {
  pause();
  show(index);
}

function nextTask() {
  const index = run.steps.findIndex((step, i) => i > current && step.kind === 'task');
  return index < 0 ? lastIndex : index;
}

const previousTask = () => run.steps.findLastIndex((step, i) => i < current && step.kind === 'task');

/** Draws the whole run under the slider, with a stretch for each task and each checkpoint. */
function drawOverview() {
  /** @type {{ kind: string, steps: number }[]} */
  const stretches = [];
  for (const step of run.steps) {
    let kind = step.source === 'rendering' ? 'frame' : 'task';
    if (step.job) kind = step.job === 'process.nextTick' ? 'tick' : 'microtask';
    if (!step.turn) kind = 'idle';
    if (stretches.at(-1)?.kind !== kind) stretches.push({ kind, steps: 0 });
    stretches[stretches.length - 1].steps++;
  }
  byId('overview').append(...stretches.map(({ kind, steps }) => {
    const stretch = element('span', '');
    stretch.dataset.kind = kind;
    stretch.style.flexGrow = String(steps);
    return stretch;
  }));
}

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
  ArrowRight: (event) => go(event.shiftKey ? nextTask() : current + 1),
  ArrowLeft: (event) => go(event.shiftKey ? previousTask() : current - 1),
  Home: () => go(0),
  End: () => go(lastIndex),
  p: playOrPause,
  P: playOrPause,
};

addEventListener('keydown', (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key](event);
});
byId('first').onclick = () => go(0);
byId('back').onclick = () => go(current - 1);
byId('forward').onclick = () => go(current + 1);
byId('skip').onclick = () => go(nextTask());
byId('play').onclick = playOrPause;
slider.max = String(lastIndex);
slider.oninput = () => go(slider.valueAsNumber);

/** An address that ends in #12 opens at that step. */
const followAddress = () => go((parseInt(location.hash.slice(1)) || 1) - 1);
addEventListener('hashchange', followAddress);

drawOverview();
followAddress();
