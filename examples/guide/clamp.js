function chain(call) {
  const set = performance.now();
  setTimeout(() => {
    console.log(`call ${call} waited ${Math.round(performance.now() - set)} ms`);
    if (call < 8) chain(call + 1);
  }, 0);
}
chain(1);
