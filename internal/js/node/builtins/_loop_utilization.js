// https://nodejs.org/api/perf_hooks.html#perf_hookseventlooputilizationutilization1-utilization2
'use strict';

/** @typedef {{idle: number, active: number, utilization: number}} Utilization */

/**
 * @param {[number, number] | null | undefined} times how long a loop has been idle and active, if it is running
 * @param {Utilization} [first] @param {Utilization} [second]
 * @returns {Utilization}
 */
function between(times, first, second) {
  if (!times) return { idle: 0, active: 0, utilization: 0 };
  const [to, from] = first && second ? [first, second] : [{ idle: times[0], active: times[1] }, first];
  const idle = to.idle - (from?.idle ?? 0);
  const active = to.active - (from?.active ?? 0);
  return { idle, active, utilization: active / (idle + active) };
}

module.exports = { between };
