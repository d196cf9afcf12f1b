// https://nodejs.org/api/perf_hooks.html
'use strict';

const performance = require('./_performance');

const interfaces = [
  'Performance', 'PerformanceEntry', 'PerformanceMark', 'PerformanceMeasure', 'PerformanceObserver',
  'PerformanceObserverEntryList',
];

module.exports = {
  performance,
  PerformanceObserver: host.web('PerformanceObserver'),
  ...!host.old && {
    ...Object.fromEntries(interfaces.map((name) => [name, host.web(name)])),
    eventLoopUtilization: performance.eventLoopUtilization,
    timerify: performance.timerify,
    /** @param {object} [options] */
    createHistogram: (options) => require('./_histogram').createHistogram(options),
    /** @param {object} [options] */
    monitorEventLoopDelay: (options) => require('./_histogram').monitorEventLoopDelay(options),
  },
};
