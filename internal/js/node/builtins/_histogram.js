// https://nodejs.org/api/perf_hooks.html#class-histogram
'use strict';

const { checkInteger, checkObject, checkType, invalidType, outOfRange } = require('./_errors');

const { setInterval, clearInterval } = globalThis;
const noMinimum = 2n ** 63n - 1n;

/** Counts values to some significant figures, in buckets whose width doubles, as an HDR histogram does. */
class Buckets {
  /** @type {Map<number, number>} by the least value of each bucket */
  counts = new Map();
  count = 0;
  exceeds = 0;

  /** @param {number} lowest @param {number} highest @param {number} figures */
  constructor(lowest, highest, figures) {
    this.narrowest = 2 ** Math.floor(Math.log2(lowest));
    this.perWidth = 2 ** Math.ceil(Math.log2(2 * 10 ** figures));
    this.highest = highest;
  }

  /** @param {number} value */
  widthAt(value) {
    let width = this.narrowest;
    while (value >= width * this.perWidth) width *= 2;
    return width;
  }

  /** @param {number} value */
  add(value, times = 1) {
    const width = this.widthAt(value);
    if (width > this.widthAt(this.highest)) {
      this.exceeds += times;
      return;
    }
    const least = value - value % width;
    this.counts.set(least, (this.counts.get(least) ?? 0) + times);
    this.count += times;
  }

  sorted() {
    return [...this.counts].sort(([a], [b]) => a - b);
  }

  /** @param {number} rank @returns {number} the greatest value of the bucket that has it */
  valueAt(rank) {
    let seen = 0;
    for (const [least, count] of this.sorted()) {
      seen += count;
      if (seen >= rank) return least + this.widthAt(least) - 1;
    }
    return 0;
  }

  /** @param {(middle: number) => number} measure */
  average(measure) {
    let sum = 0;
    for (const [least, count] of this.sorted()) sum += count * measure(least + Math.floor(this.widthAt(least) / 2));
    return sum / this.count;
  }

  /** Each percentile is halfway from the last to 100. @returns {[number, number][]} */
  ladder() {
    /** @type {[number, number][]} */
    const steps = [];
    let percentile = 0;
    let seen = 0;
    for (const [least, count] of this.sorted()) {
      seen += count;
      while (percentile <= 100 * seen / this.count) {
        steps.push([percentile, least]);
        if (seen === this.count) return [...steps, [100, least]];
        percentile += (100 - percentile) / 2;
      }
    }
    return [[100, 0]];
  }
}

/** @type {(histogram: Histogram) => Buckets} */
let bucketsOf;

class Histogram {
  #buckets;

  static {
    bucketsOf = (histogram) => histogram.#buckets;
  }

  /** @param {Buckets} buckets */
  constructor(buckets) {
    this.#buckets = buckets;
  }

  get count() { return this.#buckets.count; }
  get exceeds() { return this.#buckets.exceeds; }
  get min() { return Number(this.minBigInt); }
  get max() { return this.#buckets.valueAt(this.count); }
  get mean() { return this.#buckets.average((value) => value); }
  get percentiles() { return new Map(this.#buckets.ladder()); }

  get stddev() {
    const { mean } = this;
    return Math.sqrt(this.#buckets.average((value) => (value - mean) ** 2));
  }

  get countBigInt() { return BigInt(this.count); }
  get exceedsBigInt() { return BigInt(this.exceeds); }
  get minBigInt() { return this.count ? BigInt(this.#buckets.sorted()[0][0]) : noMinimum; }
  get maxBigInt() { return BigInt(this.max); }
  get percentilesBigInt() { return new Map(this.#buckets.ladder().map(([at, value]) => [at, BigInt(value)])); }

  /** @param {number} percentile */
  percentile(percentile) {
    checkType(percentile, 'percentile', 'number');
    if (!(percentile > 0 && percentile <= 100)) throw outOfRange('percentile', '> 0 && <= 100', percentile);
    return this.#buckets.valueAt(Math.round(percentile / 100 * this.count));
  }

  /** @param {number} percentile */
  percentileBigInt(percentile) {
    return BigInt(this.percentile(percentile));
  }

  reset() {
    Object.assign(this.#buckets, { counts: new Map(), count: 0, exceeds: 0 });
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev, percentiles } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(percentiles) };
  }

  /** @param {number} depth */
  [Symbol.for('nodejs.util.inspect.custom')](depth) {
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    return `Histogram ${host.inspect({ min, max, mean, exceeds, stddev, count, percentiles }, depth ?? Infinity)}`;
  }
}

class RecordableHistogram extends Histogram {
  /** @type {number | undefined} */
  #last;

  /** @param {number | bigint} value */
  record(value) {
    if (typeof value !== 'bigint') checkInteger(value, 'val', 1);
    bucketsOf(this).add(Number(value));
  }

  recordDelta() {
    const now = host.now();
    if (this.#last !== undefined) bucketsOf(this).add(now - this.#last);
    this.#last = now;
  }

  /** @param {RecordableHistogram} other */
  add(other) {
    if (!(other instanceof RecordableHistogram)) {
      throw invalidType('other', 'an instance of RecordableHistogram', other);
    }
    for (const [value, count] of bucketsOf(other).sorted()) bucketsOf(this).add(value, count);
  }
}

/** Records the time between the calls of a timer that does not keep the thread alive. */
class ELDHistogram extends Histogram {
  #resolution;
  /** @type {any} */
  #timer;
  /** @type {number | undefined} */
  #last;

  /** @param {number} resolution */
  constructor(resolution) {
    super(new Buckets(1000, Number(noMinimum), 3));
    this.#resolution = resolution;
  }

  #sample() {
    const now = host.now();
    if (this.#last !== undefined) bucketsOf(this).add(now - this.#last);
    this.#last = now;
  }

  enable() {
    if (this.#timer) return false;
    this.#timer = setInterval(() => this.#sample(), this.#resolution);
    this.#timer.unref();
    return true;
  }

  disable() {
    if (!this.#timer) return false;
    clearInterval(this.#timer);
    this.#timer = undefined;
    return true;
  }

  reset() {
    super.reset();
    this.#last = undefined;
  }

  [Symbol.dispose ?? Symbol.for('nodejs.dispose')]() {
    this.disable();
  }
}

/** @param {{lowest?: number | bigint, highest?: number | bigint, figures?: number}} [options] */
function createHistogram(options = {}) {
  checkObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  checkInteger(typeof lowest === 'bigint' ? Number(lowest) : lowest, 'options.lowest', 1);
  if (typeof highest !== 'bigint') checkInteger(highest, 'options.highest', 2 * Number(lowest));
  checkInteger(figures, 'options.figures', 1, 5);
  return new RecordableHistogram(new Buckets(Number(lowest), Number(highest), figures));
}

/** @param {{resolution?: number}} [options] */
function monitorEventLoopDelay(options = {}) {
  checkObject(options, 'options');
  const { resolution = 10 } = options;
  checkInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(resolution);
}

module.exports = { createHistogram, monitorEventLoopDelay };
