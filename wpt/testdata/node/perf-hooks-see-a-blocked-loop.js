const { createHistogram, monitorEventLoopDelay, performance } = require('node:perf_hooks');
const histogram = createHistogram();
console.log(JSON.stringify(histogram));
for (const value of [1, 5, 3000, 123456, 7777777n]) histogram.record(value);
console.log(histogram, [50, 61, 100].map((p) => histogram.percentile(p)));
console.log(performance === globalThis.performance, performance.eventLoopUtilization());

const delay = monitorEventLoopDelay({ resolution: 5 });
console.log(delay.enable(), delay.enable());
setTimeout(() => {
  const before = performance.eventLoopUtilization();
  for (const end = Date.now() + 200; Date.now() < end;);
  console.log('busy', performance.eventLoopUtilization(before).utilization);
  const after = performance.eventLoopUtilization();
  setTimeout(() => {
    console.log('idle', performance.eventLoopUtilization(after).utilization < 0.5);
    console.log(delay.disable(), delay.max > 195e6 && delay.max < 400e6, delay.percentile(50) < 50e6);
  }, 100);
}, 100);
