async function load() {
  console.log('start');
  await null;
  console.log('after await');
}

setTimeout(() => console.log('timer'), 0);
requestAnimationFrame(() => console.log('frame'));
load();
Promise.resolve().then(() => console.log('then'));
console.log('end');
