// The everyday part of https://nodejs.org/api/perf_hooks.html
'use strict';

module.exports = {
  performance: globalThis.performance ?? host.web('performance'),
  PerformanceObserver: host.web('PerformanceObserver'),
};
