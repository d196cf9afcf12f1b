// skip node: see console-methods
process.on('warning', (w) => console.log(w.message));
console.table([{ a: 1, b: 'xy' }, { a: [1, 2, 3, 4, 5] }, 7]);
console.table(new Map([['k', 1]]));
console.dir({ a: { b: 1 } }, { depth: 0 });
console.countReset('none');
console.time('t');
console.time('t');
console.timeEnd('none');
