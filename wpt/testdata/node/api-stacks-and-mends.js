const log=console.log, top=s=>String(s).split('\n').slice(0,2).map(l=>l.replace(/\(?\S*:(\d+):\d+\)?$/,'@$1')).join('|');
class E extends Error{constructor(m){super(m);this.name='E'}} class F extends E{} F.prototype.name='F';
function mk(C){return new C('m')}
for(const C of [Error,TypeError,E,F]) log(top(mk(C).stack));
function cap(o){Error.captureStackTrace(o,cap);return o} function outer(){return cap({name:'N',message:'x'})} log(top(outer().stack));
try{(function g(){null.x})()}catch(e){log(top(e.stack),Object.getOwnPropertyNames(e).sort()+'')}
try{eval('(')}catch(e){log(Object.getOwnPropertyNames(e).sort()+'')}
Error.stackTraceLimit=0; log(new Error('z').stack); Error.stackTraceLimit=10;
Error.prepareStackTrace=(e,s)=>s; function where(){return new Error().stack[0]} {const s=where();log(s.getFunctionName(),s.getLineNumber())} delete Error.prepareStackTrace;
for(const v of [1,'s',null,undefined,{a:1},1.5]) try{try{for(const q of [1,2]){switch(q){case 1: with({}){throw v}}}}finally{log('f')}}catch(e){log(e===v)}
const it=(ret)=>({[Symbol.asyncIterator](){let i=0;return{next(){const r={value:i,done:i++>1};return {then(f){f(r)}}},return:ret}}});
const slow=async()=>{await 0;await 0;log('closed');return{}};
(async()=>{
 await Promise.any([]).catch(e=>log(e.message,e.stack.split('\n')[0],e.errors.length));
 const $loop=7,$forAwait=8; for await(const x of it(slow)) log(x,$loop,$forAwait);
 log('$forAwait' in globalThis);
 async function f(a){ l: for await (const of of a) for /*c*/ await(const y of [1]) break l; log('after') } log(f+''); await f(it(slow));
 await eval('(async()=>{for await(const x of it(slow))break;log("eval",$loop)})()');
 const AF=(async()=>{}).constructor, g=AF('a','for await(const x of a)return 1');log(g+'');log(await g(it(slow)));
 try{for await(const x of it(async()=>{}))break}catch(e){log(e.message)}
 try{for await(const x of it(slow))throw 5}catch(e){log(e)}
 try{for await(const [x] of it(slow));}catch(e){log(e.name)}
 try{for await(const x of $loop);}catch(e){log(e.message)}
 with(new Proxy({},{has(_,k){log('has',k);return false}})) for await(const x of [1])break;
 let n=0;const tick=async()=>{for(;n<2000;n++)await 0};tick();
 const t=async(name,f)=>{const s=n;await f();log(name,n-s)};
 await t('sync break',async()=>{for await(const x of [1,2])break});
 await t('sync gen break',async()=>{for await(const x of (function*(){yield 1})())break});
 await t('sync end',async()=>{for await(const x of [1,2]);});
 await t('gen return',async()=>{await (async function*(){for await(const x of it(slow))return 1})().next()});
 await t('gen return none',async()=>{await (async function*(){for await(const x of it())return 1})().next()});
 await t('gen return sync',async()=>{await (async function*(){for await(const x of [1])return 1})().next()});
 for(const r of [slow,undefined]) await t('yield*',async()=>{const g=(async function*(){try{yield* it(r)}finally{log('fin')}})();await g.next();log(JSON.stringify(await g.return(3)))});
 for(const r of [slow,undefined]) await t('yield* bare',async()=>{const g=(async function*(){yield* it(r)})();await g.next();await g.return(3)});
 for(const r of [slow,undefined]) await t('yield* in loop',async()=>{const g=(async function*(){for await(const z of it(slow))yield* it(r)})();await g.next();await g.return(3)});
})().catch(e=>log('FAIL',e.message));
