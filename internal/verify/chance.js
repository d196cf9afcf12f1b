// Gives a window or a worker of the browser the date and the random numbers that the model has.
/* exported useDate, useRandom */

/** @param {number} epoch The date at which the global object starts. */
const useDate = (epoch) => {
  const RealDate = Date;
  const realNow = Date.now;
  const shift = epoch - realNow();
  const now = () => realNow() + shift;
  RealDate.now = now;
  globalThis.Date = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [now()], newTarget),
  });
  RealDate.prototype.constructor = Date;
  Object.defineProperty(performance, 'timeOrigin', { value: performance.timeOrigin + shift });

  const formats = Intl.DateTimeFormat.prototype;
  const { get: formatOf } = Object.getOwnPropertyDescriptor(formats, 'format');
  Object.defineProperty(formats, 'format', {
    get() {
      const format = formatOf.call(this);
      return (date = now()) => format(date);
    },
  });

  // The browser's jar goes by the real date, by which a cookie for next week has long expired.
  if (typeof Document === 'undefined') return;
  const { set: setCookie } = Object.getOwnPropertyDescriptor(Document.prototype, 'cookie');
  const toRealDate = (_, name, date) => name + new RealDate(RealDate.parse(date) - shift).toUTCString();
  Object.defineProperty(Document.prototype, 'cookie', {
    set(line) { setCookie.call(this, String(line).replace(/(;\s*expires=)([^;]+)/i, toRealDate)); },
  });
};

/** @param {bigint} seed The first state of xorshift64*, which is QuickJS's generator. */
const useRandom = (seed) => {
  const state = BigUint64Array.of(seed, 0n); // which wraps what it is given
  Math.random = () => {
    state[0] ^= state[0] >> 12n;
    state[0] ^= state[0] << 25n;
    state[0] ^= state[0] >> 27n;
    state[1] = state[0] * 0x2545f4914f6cdd1dn;
    return Number(state[1] >> 12n) / 2 ** 52;
  };
};
