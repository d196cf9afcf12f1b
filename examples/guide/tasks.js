setTimeout(() => console.log('timer'));
Promise.resolve().then(() => {
  console.log('microtask');
  queueMicrotask(() => console.log('microtask from a microtask'));
});
console.log('script');
