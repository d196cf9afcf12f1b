async function load() {
  console.log('start');
  await Promise.resolve();
  console.log('after await');
}
load();
Promise.resolve()
  .then(() => console.log('job 1'))
  .then(() => console.log('job 2'))
  .then(() => console.log('job 3'));
