const EventEmitter = require('events'), util = require('util');
const log = (...parts) => console.log(parts.join(' '));
function a() {}
function b() {}
process.on('warning', (w) => log(w.name, w.message));
const e = new EventEmitter();
e.on('removeListener', (type, f) => log('removed', type, f === a ? 'a' : f === b ? 'b' : 'another'));
e.on('newListener', (type, f) => log('new', type, f.name));
e.once('x', a).on('x', b).prependOnceListener('x', b).on('y', a).once('z', a).on(1, a);
log(e.eventNames(), e.listeners('x').map((f) => f.name), e.listenerCount('x', b), e._eventsCount, typeof e._events.y, e._events.x.length);
e.emit('x');
e.emit('z');
e.removeAllListeners(undefined);
e.removeAllListeners();
log(e.eventNames().length, e._eventsCount);
function Old() { EventEmitter.call(this); }
Old.prototype = new EventEmitter();
log(new Old().on('x', a).listenerCount('x'), new Old().listenerCount('x'));
function Lazy() {}
util.inherits(Lazy, EventEmitter);
log(new Lazy().on('x', a).emit('x'), new Lazy().emit('x'), Object.assign({}, EventEmitter.prototype).on('x', a).emit('x'));
EventEmitter.defaultMaxListeners = 3;
for (let i = 0; i < 5; i++) e.on('x', a);
log(typeof EventEmitter.on, typeof EventEmitter.once, typeof EventEmitter.errorMonitor);
process.on('uncaughtException', (error, origin) => log(error.message, origin));
throw new Error('thrown');
