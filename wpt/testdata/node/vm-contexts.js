const show = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const vm = require('vm');
const box = vm.createContext({ x: 2, log: console.log });
show(() => [vm.runInContext('x += 40; var y = 17; z = 1; let hidden = 3; function f() { return ++x; } typeof require', box), box.x, box.y, box.z]);
box.y++;
show(() => [box.f(), box.x, vm.runInContext('y + hidden', box), vm.isContext(box), vm.runInContext('[]', box) instanceof Array]);
show(() => [vm.runInThisContext('var top = 1; typeof box'), globalThis.top, vm.compileFunction('return a + b', ['a', 'b'])(1, 2)]);
show(() => vm.runInNewContext('throw new RangeError("x")'));
try { new vm.Script('a b'); } catch (e) { console.log(e.name); }
show(() => Math.abs(vm.runInNewContext('Date.now()') - Date.now()) < 1000);
Promise.resolve().then(() => console.log('first job'));
vm.runInContext('Promise.resolve().then(() => log("job of the context"))', box);
process.nextTick(() => console.log('tick'));
setTimeout(() => console.log('done'));
