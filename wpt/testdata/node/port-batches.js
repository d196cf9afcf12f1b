// skip node10: no MessageChannel
const run = (name, start) => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel(), counts = [];
  let count = 0;
  function watch() {
    counts.push(count);
    if (counts.length < 4) return setImmediate(watch);
    console.log(name, counts.join(' '));
    port1.close();
    setTimeout(resolve, 5);
  }
  start(port1, port2, () => { if (++count === 1) setImmediate(watch); });
});
(async () => {
  await run('to itself', (a, b, seen) => { a.on('message', () => { seen(); b.postMessage(0); }); b.postMessage(0); });
  await run('from a job', (a, b, seen) => { a.onmessage = async () => { seen(); await null; b.postMessage(0); }; b.postMessage(0); });
  await run('back and forth', (a, b, seen) => {
    for (const port of [a, b]) port.on('message', () => { seen(); port.postMessage(0); });
    b.postMessage(0);
  });
  await run('forth and back', (a, b, seen) => {
    for (const port of [a, b]) port.on('message', () => { seen(); port.postMessage(0); });
    a.postMessage(0);
  });
  await run('many waiting', (a, b, seen) => {
    a.on('message', () => { seen(); b.postMessage(0); });
    for (let i = 0; i < 1500; i++) b.postMessage(0);
  });
  await run('closed midway', (a, b, seen) => {
    a.on('message', (n) => { seen(); if (n === 2) a.close(); });
    for (let i = 0; i < 5; i++) b.postMessage(i);
  });
})();
