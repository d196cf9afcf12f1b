// Shows the state of the loop at a step: its phase, its stack and its queues.
/* global byId, element, labelOf, placeOf */
/* exported showPhase, showStack, showQueues */

const NODE_PHASES = ['main script', 'timers phase', 'pending phase', 'poll phase', 'check phase', 'close phase', 'exit'];

/** Where the loop can be: a name, and the kind that colours it. @type {[string, string][]} */
const PHASES = run.node
  ? NODE_PHASES.map((name) => [name, 'task'])
  : [['task', 'task'], ['microtasks', 'microtask'], ['rendering', 'frame'], ['waiting', 'idle']];

/** Returns the phases that a step is in. A microtask is also in its task. @param {Step} step */
function phasesOf(step) {
  if (run.node) return [step.source];
  if (!step.turn) return step.kind === 'idle' ? ['waiting'] : [];
  return [step.source === 'rendering' ? 'rendering' : 'task', step.job && 'microtasks'];
}

/** @param {Step} step */
function showPhase(step) {
  byId('phases').replaceChildren(...PHASES.map(([name, kind]) => {
    const phase = element('li', '', element('span', '', name.replace(' phase', '')));
    phase.dataset.kind = kind;
    if (phasesOf(step).includes(name)) phase.ariaCurrent = 'step';
    return phase;
  }));
}

/** @param {Step} step */
function showStack(step) {
  const frames = (step.stack ?? []).map(placeOf).map((place) => element('li', place.library ? 'entry library' : 'entry',
    element('b', '', place.function ?? '(anonymous)'), ' ', element('small', '', labelOf(place))));
  byId('stack').replaceChildren(...(frames.length ? frames : [element('li', 'none', 'empty')]));
  const owner = step.agent ? `Worker or frame ${step.agent}. ` : '';
  const job = step.job ? ` › ${step.job}` : '';
  byId('running').textContent = owner + (step.turn ? `Turn ${step.turn}: ${step.task}${job}` : 'No task is running');
}

/** A list on the page. It shows the queues of a kind, or those of them that have a name. */
class Row {
  /** @param {string} kind @param {string} label @param {string} [name] */
  constructor(kind, label, name) {
    this.kind = kind;
    this.name = name;
    this.label = label;
    this.list = element('ol', 'work');
    this.list.ariaLabel = label || kind;
    this.list.dataset.queue = name ?? kind;
  }

  /** @param {Queue} queue */
  shows(queue) {
    return queue.kind === this.kind && queue.name === this.name;
  }

  /** @param {Step} step @param {Set<number>} old the ids of the work that waited before it */
  show(step, old) {
    const entries = queuesOf(step).filter((queue) => this.shows(queue)).flatMap((queue) => {
      const listed = itemsOf(queue).map((item) => entryOf(item, item.id === step.next, !old.has(item.id)));
      if (queue.count > listed.length) listed.push(element('li', 'none', `and ${queue.count - listed.length} more`));
      if (queue.held) listed.push(element('li', 'none', 'held for the frame'));
      return listed;
    });
    this.list.replaceChildren(...(entries.length ? entries : [element('li', 'none', 'empty')]));
  }
}

/** @param {Step} [step] */
const queuesOf = (step) => (step?.queues ?? []).map((number) => run.queues[number - 1]);

/** @param {Queue} queue */
const itemsOf = (queue) => queue.first.filter(Boolean).map((number) => run.items[number - 1]);

/** @param {Item} item @param {boolean} isNext @param {boolean} isNew */
function entryOf(item, isNext, isNew) {
  const details = [item.at && labelOf(placeOf(item.at)), item.detail, isNext && 'next'].filter(Boolean).join(' · ');
  const state = isNext ? 'next' : isNew ? 'new' : '';
  return element('li', `entry ${state}`, element('b', '', item.name), ' ', element('small', '', details));
}

/** Adds a panel, and returns its rows. @param {string} title @param {string} kind @param {Row[]} rows */
function addPanel(title, kind, rows) {
  const lists = rows.map(({ label, list }) => (label ? element('div', 'row', element('h3', '', label), list) : list));
  const panel = element('section', '', element('h2', '', title), ...lists);
  panel.dataset.kind = kind;
  if (rows.length) byId('panels').append(panel);
  return rows;
}

/** Makes a row for each queue that the run ever uses, so that none comes or goes between steps. */
function addPanels() {
  const used = (/** @type {Row} */ row) => run.queues.some((queue) => row.shows(queue));
  const sources = run.node
    ? NODE_PHASES
    : [...new Set(run.queues.filter((queue) => queue.kind === 'tasks').map((queue) => queue.name ?? ''))];
  const tasks = sources.map((name) => new Row('tasks', name, name)).filter(used);
  const waiting = [
    new Row('timers', 'timers'),
    new Row('frame', 'for a frame'),
    new Row('idle', 'for idle time'),
    new Row('parallel', run.node ? 'thread pool' : 'in parallel'),
  ];
  return [
    ...addPanel('nextTick queue', 'tick', run.node ? [new Row('ticks', '')] : []),
    ...addPanel('Microtask queue', 'microtask', [new Row('microtasks', '')]),
    ...addPanel(run.node ? 'Queues of the phases' : 'Task queues', 'task', tasks),
    ...addPanel('Waiting', 'frame', waiting.filter(used)),
  ];
}

const rows = addPanels();

/** @param {number} index of the step */
function showQueues(index) {
  const step = run.steps[index];
  const before = run.steps.findLast((other, i) => i < index && other.agent === step.agent);
  for (const row of rows) {
    const old = queuesOf(before).filter((queue) => row.shows(queue)).flatMap(itemsOf).map((item) => item.id);
    row.show(step, new Set(old));
  }
}
