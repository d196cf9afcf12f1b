const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const assert = require('assert');
const cases = [[1, 2], ['abcdefgh', 'abcdefxy'], [0, -0], [{ a: 1, b: [1, 2, 3] }, { a: 1, b: [1, 3], c: 2 }], [{}, {}], [{ a: 1 }, { a: 1 }],
  [[1], ['1']], [new Map([[{}, 1]]), new Map([[{}, 1]])], [new Set([1, 2]), new Set([2, 3])], [null, {}], [NaN, NaN],
  [[...'abcdefghijklmnopq'], [...'abcdefghijXlmnopq']], [new Date(0), new Date(1)], ['a\nb\nc', 'a\nx\nc'], [Buffer.of(1), Buffer.of(2)]];
for (const name of ['equal', 'strictEqual', 'deepStrictEqual', 'deepEqual', 'notStrictEqual', 'notDeepStrictEqual']) {
  for (const [a, b] of cases) show(() => assert[name](a, b));
}
show(() => assert.strictEqual(1, 2, 'custom'));
show(() => assert.ok(1 + 1 === String(')')));
show(() => assert(0, 'custom'));
show(() => assert.fail());
show(() => assert.ifError(new Error('x')));
show(() => assert.match('a', /b/));
show(() => assert.partialDeepStrictEqual({ a: [1, 2, 3], b: 1 }, { a: [1, 3] }));
const thrower = () => { throw Object.assign(new TypeError('bad'), { code: 'X' }); };
for (const e of [RangeError, /good/, { code: 'Y', message: /bad/ }, () => false, TypeError]) show(() => assert.throws(thrower, e));
show(() => assert.throws(() => {}, TypeError, 'why'));
show(() => assert.doesNotThrow(thrower));
try { assert.equal(1, 2); } catch (e) { console.log(Object.keys(e), String(e), e.generatedMessage); }
assert.rejects(async () => {}).catch((e) => console.log(e.message));
assert.rejects(Promise.reject(new Error('x')), /x/).then(() => console.log('rejected'));
let chain = Promise.resolve();
for (let i = 0; i < 5; i++) chain = chain.then(() => console.log(i));
setTimeout(() => console.log('done'));
