// Node's additions to the performance object: https://nodejs.org/api/perf_hooks.html#perf_hooksperformance
'use strict';

const threads = host.threads();

/** The types of entry that only Node has. */
const missingEntryTypes = ['dns', 'function', 'gc', 'http', 'http2', 'net'];

/** @param {any} [first] @param {any} [second] */
function eventLoopUtilization(first, second) {
  const { start, idle } = threads.loopTimes();
  const active = host.now() / 1e6 - start - idle;
  return require('./_loop_utilization').between(start < 0 ? null : [idle, active], first, second);
}

/** @param {Function} timed @param {{histogram?: {record(nanoseconds: number): void}}} [options] */
function timerify(timed, { histogram } = {}) {
  require('./_errors').checkType(timed, 'fn', 'function');
  /** @this {unknown} @param {unknown[]} args */
  function timerified(...args) {
    const start = host.now();
    const record = () => histogram?.record(Math.max(host.now() - start, 1));
    const result = new.target ? Reflect.construct(timed, args) : Reflect.apply(timed, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(record);
    record();
    return result;
  }
  return Object.defineProperties(timerified, {
    length: { value: timed.length },
    name: { value: `timerified ${timed.name}` },
  });
}

const nodeTiming = {
  name: 'node', entryType: 'node', startTime: 0,
  get duration() { return performance.now(); },
  nodeStart: 0, v8Start: 0, bootstrapComplete: 0, environment: 0,
  get loopStart() {
    const { start } = threads.loopTimes();
    return start < 0 ? -1 : start - host.now() / 1e6 + performance.now();
  },
  loopExit: -1,
  get idleTime() { return threads.loopTimes().idle; },
};

const performance = host.web('performance');
const hidden = { writable: true, configurable: true };
Object.defineProperties(Object.getPrototypeOf(performance), {
  nodeTiming: { value: nodeTiming, ...hidden },
  timerify: { value: timerify, ...hidden },
  ...!host.old && { eventLoopUtilization: { value: eventLoopUtilization, ...hidden } },
});

const observers = host.web('PerformanceObserver').prototype;
const { observe } = observers;
/** @param {{type?: string, entryTypes?: string[]}} options */
observers.observe = function (options) {
  for (const type of missingEntryTypes) {
    const wanted = options?.type === type || options?.entryTypes?.includes(type);
    if (wanted) threads.gap(`performance entries of type ${type}`);
  }
  observe.call(this, options);
};

module.exports = performance;
