// skip node10: no ES modules
let jobs = 0;
const count = () => { if (++jobs < 30) Promise.resolve().then(count); };
Promise.resolve().then(count);
process.on('uncaughtException', (error, origin) => console.log(error.message, origin, jobs));
process.nextTick(() => console.log('tick'));
throw new Error('thrown');
