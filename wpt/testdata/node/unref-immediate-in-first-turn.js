setImmediate(() => {
  console.log('immediate');
  setTimeout(() => console.log('its timer'), 1);
}).unref();
setTimeout(() => console.log('long timer'), 300);
