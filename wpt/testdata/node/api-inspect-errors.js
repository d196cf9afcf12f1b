const { inspect, format } = require('util');

// Real frames name the machine's paths and Node's own functions, so each error gets frames of its own.
function framed(error, ...frames) {
  error.stack = [error.stack.split('\n    at ')[0], ...frames].join('\n    at ');
  return error;
}
const show = (value, options) => inspect(value, options).split('\n').forEach((line) => console.log(line));
const outer = ['a (x.js:1:1)', 'b (x.js:2:1)', 'c (x.js:3:1)', 'd (x.js:4:1)', 'e (x.js:5:1)'];

const thrower = () => new Error('real');
console.log(/^Error: real\n {4}at thrower \(.*api-inspect-errors\.js:11:\d+\)\n/.test(format(thrower())));
show(framed(new Error('plain'), 'f (x.js:1:1)'));
show(framed(new Error('no frames')));
show(framed(new Error('')));
show({ nested: [framed(new TypeError('two\nlines'), 'f (x.js:1:1)')] });
show(Object.assign(framed(new Error('keys'), 'f (x.js:1:1)'), { code: 'E_KEYS' }));
show(Object.assign(framed(new Error('keys')), { code: 'E_KEYS' }));
show(framed(new Error('outer', { cause: framed(new RangeError('inner'), 'g (y.js:1:1)') }), 'f (x.js:1:1)'));
show(framed(new Error('value', { cause: { status: 500 } })));
show(framed(new Error('undefined', { cause: undefined })));
show(Object.assign(framed(new Error('assigned')), { cause: 'text' }));
show(framed(new Error('shared', { cause: framed(new Error('inner'), 'g (y.js:1:1)', ...outer) }), 'f (x.js:9:1)', ...outer));
show(framed(new AggregateError([framed(new Error('one'), 'f (x.js:1:1)'), 2], 'all'), 'g (x.js:2:1)'));
const loop = framed(new Error('loop'));
show(Object.defineProperty(loop, 'cause', { value: loop }));
show({ a: { b: { c: framed(new Error('deep'), 'f (x.js:1:1)'), d: framed(new Error('deep', { cause: 1 })) } } });

class NotFoundError extends Error {}
class Oops extends Error {}
class Named extends Error {
  constructor(message) {
    super(message);
    this.name = 'Renamed';
  }
}
for (const Class of [NotFoundError, Oops, Named]) show(framed(new Class('sub'), 'f (x.js:1:1)'));
show(Object.assign(framed(new Error('before'), 'f (x.js:1:1)'), { message: 'after' }));
show(Object.assign(new Error('no stack'), { stack: undefined }));
show(Object.assign(new Error('other stack'), { stack: 'custom' }));
show(Object.create(Error.prototype));
show([{ status: 'rejected', reason: framed(new Error('no'), 'f (x.js:1:1)') }]);
console.log(format('%s', framed(new Error('percent'), 'f (x.js:1:1)')).split('\n').join('|'));
try {
  Buffer.alloc('x');
} catch (error) {
  console.log(inspect(error).split('\n')[0]);
}
