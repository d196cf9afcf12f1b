// Runs scenes one after another. Each gets `log` and `serve`, and what it logs until the loop runs dry is one line.
const http = require('http');

module.exports = (scenes) => {
  const names = Object.keys(scenes);
  let name, seen;
  const log = (...parts) => seen.push(parts.join(' '));
  const watch = (label, emitter, types) => {
    for (const type of types.split(' ')) emitter.on(type, (e) => log(`${label}.${type}${e instanceof Error ? `(${e.code} ${e.message.replace(/:\d+/, '')})` : ''}`));
    return emitter;
  };
  const serve = (handler, use, options = {}) => {
    const server = http.createServer(options, handler).listen(0, '127.0.0.1', () => {
      const { port } = server.address();
      use({ server, port, url: `http://127.0.0.1:${port}`, at: { host: '127.0.0.1', port } });
    });
    return server;
  };
  function next() {
    if (name) console.log(`${name}: ${seen.join(', ')}`);
    name = names.shift();
    seen = [];
    if (name) setTimeout(() => scenes[name]({ log, watch, serve }));
  }
  process.on('beforeExit', next);
};
