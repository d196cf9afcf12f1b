// The array-like methods of a Readable, each with the stream as its first argument.
// https://nodejs.org/api/stream.html#readablemapfn-options
'use strict';

const { checkInteger, checkObject, checkSignal, checkType, outOfRange } = require('./_errors');
const { addAbortSignal, finished } = require('./_streams_finished');
const { Readable } = require('./_streams_readable');
const { errors, ignore } = require('./_streams_shared');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Options} Options */
/** @typedef {(value: any, options: {signal: AbortSignal}) => any} Visitor */

const SKIP = Symbol('skip');
const END = Symbol('end');

/** @param {Options | undefined} options */
function checkOptions(options) {
  if (options === undefined || options === null) return;
  checkObject(options, 'options');
  checkSignal(options.signal ?? undefined);
}

/** @param {AbortSignal | undefined} signal */
function stopIfAborted(signal) {
  if (signal?.aborted) throw errors.aborted();
}

/** Where one side of a queue sleeps until the other wakes it. */
class Gate {
  /** @type {(value?: unknown) => void} */
  open = ignore;

  wait() {
    return new Promise((resolve) => {
      this.open = resolve;
    });
  }
}

/** Calls a function on several chunks at once, and hands out the results in the order of the chunks. */
class Mapping {
  /** @type {Promise<unknown>[]} */
  #results = [];
  #running = 0;
  #stopped = false;
  #producer = new Gate();
  #consumer = new Gate();
  #concurrency;
  #capacity;

  /** @param {Options | undefined} options */
  constructor(options) {
    checkOptions(options);
    this.#concurrency = Math.floor(options?.concurrency ?? 1);
    const spare = Math.floor(options?.highWaterMark ?? this.#concurrency - 1);
    checkInteger(this.#concurrency, 'options.concurrency', 1);
    checkInteger(spare, 'options.highWaterMark', 0);
    this.#capacity = this.#concurrency + spare;
  }

  #hasRoom() {
    return this.#running < this.#concurrency && this.#results.length < this.#capacity;
  }

  #admit() {
    if (!this.#stopped && this.#hasRoom()) this.#producer.open();
  }

  /** @param {Promise<unknown>} result */
  #add(result) {
    const settled = () => {
      this.#running--;
      this.#admit();
    };
    this.#running++;
    result.then(settled, () => {
      this.#stopped = true;
      settled();
    });
    this.#results.push(result);
    this.#consumer.open();
  }

  /** @param {AnyStream} stream @param {Visitor} fn @param {AbortSignal} signal */
  async #produce(stream, fn, signal) {
    try {
      for await (const chunk of stream) {
        if (this.#stopped) return;
        stopIfAborted(signal);
        try {
          const result = fn(chunk, { signal });
          if (result === SKIP) continue;
          this.#add(Promise.resolve(result));
        } catch (error) {
          this.#add(Promise.reject(error));
        }
        if (!this.#stopped && !this.#hasRoom()) await this.#producer.wait();
      }
      this.#results.push(/** @type {any} */ (END));
    } catch (error) {
      this.#add(Promise.reject(error));
    } finally {
      this.#stopped = true;
      this.#consumer.open();
    }
  }

  /** @param {AnyStream} stream @param {Visitor} fn @param {AbortSignal} [outer] */
  async* run(stream, fn, outer) {
    const signal = host.web('AbortSignal').any(outer ? [outer] : []);
    this.#produce(stream, fn, signal);
    try {
      for (;;) {
        if (this.#results.length === 0) await this.#consumer.wait();
        if (this.#results.length === 0) continue;
        const value = await this.#results[0];
        if (value === END) return;
        stopIfAborted(signal);
        if (value !== SKIP) yield value;
        this.#results.shift();
        this.#admit();
      }
    } finally {
      this.#stopped = true;
      this.#producer.open();
    }
  }
}

/** @param {AnyStream} stream @param {Visitor} fn @param {Options} [options] */
function mapped(stream, fn, options) {
  checkType(fn, 'fn', 'function');
  return new Mapping(options).run(stream, fn, options?.signal);
}

/** @param {AnyStream} stream @param {Visitor} fn @param {Options} [options] */
function filtered(stream, fn, options) {
  checkType(fn, 'fn', 'function');
  return mapped(stream, async (value, context) => await fn(value, context) ? value : SKIP, options);
}

/** @param {AsyncIterable<any>} groups */
async function* flattened(groups) {
  for await (const group of groups) yield* group;
}

/** @param {unknown} value @param {Options} [options] @returns {number} */
function toCount(value, options) {
  checkOptions(options);
  const count = Number(value) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

/** @param {AnyStream} stream @param {number} count @param {AbortSignal} [signal] */
async function* allAfter(stream, count, signal) {
  stopIfAborted(signal);
  for await (const chunk of stream) {
    stopIfAborted(signal);
    if (count-- <= 0) yield chunk;
  }
}

/** @param {AnyStream} stream @param {number} count @param {AbortSignal} [signal] */
async function* theFirst(stream, count, signal) {
  stopIfAborted(signal);
  for await (const chunk of stream) {
    stopIfAborted(signal);
    if (count-- > 0) yield chunk;
    if (count <= 0) return;
  }
}

/** @param {AnyStream} stream @param {Visitor} fn @param {Options} [options] */
async function find(stream, fn, options) {
  for await (const chunk of filtered(stream, fn, options)) return chunk;
  return undefined;
}

/** @param {AnyStream} stream @param {Visitor} fn @param {Options} [options] */
async function some(stream, fn, options) {
  let found = false;
  for await (const chunk of filtered(stream, fn, options)) {
    found = chunk !== SKIP;
    break;
  }
  return found;
}

/** @param {AnyStream} stream @param {Visitor} fn @param {Options} [options] */
async function every(stream, fn, options) {
  checkType(fn, 'fn', 'function');
  return !await some(stream, async (value, context) => !await fn(value, context), options);
}

/** @param {AnyStream} stream @param {Visitor} fn @param {Options} [options] */
async function forEach(stream, fn, options) {
  checkType(fn, 'fn', 'function');
  /** @param {unknown} value @param {{signal: AbortSignal}} context */
  const visit = async (value, context) => {
    await fn(value, context);
    return SKIP;
  };
  await mapped(stream, visit, options).next();
}

/** @param {AnyStream} stream @param {Function} reducer @param {any[]} rest initial value, options */
async function reduce(stream, reducer, ...rest) {
  checkType(reducer, 'reducer', 'function');
  checkOptions(rest[1]);
  const outer = rest[1]?.signal;
  if (outer?.aborted) {
    const error = errors.aborted(outer);
    stream.once('error', ignore);
    await new Promise((resolve) => finished(stream.destroy(error), resolve));
    throw error;
  }
  const controller = new (host.web('AbortController'))();
  outer?.addEventListener('abort', () => controller.abort(), { once: true });
  let [total] = rest;
  let hasTotal = rest.length > 0;
  try {
    for await (const chunk of stream) {
      stopIfAborted(outer);
      total = hasTotal ? await reducer(total, chunk, { signal: controller.signal }) : chunk;
      hasTotal = true;
    }
  } finally {
    controller.abort();
  }
  if (hasTotal) return total;
  throw Object.assign(errors.missing('reduce'), { message: 'Reduce of an empty stream requires an initial value' });
}

/** @param {AnyStream} stream @param {Options} [options] */
async function toArray(stream, options) {
  checkOptions(options);
  const chunks = [];
  for await (const chunk of stream) {
    if (options?.signal?.aborted) throw errors.aborted(options.signal);
    chunks.push(chunk);
  }
  return chunks;
}

/** @param {AnyStream} stream @param {unknown} next @param {Options} [options] */
function compose(stream, next, options) {
  checkOptions(options);
  const composed = require('./_streams_compose').compose([stream, next]);
  return options?.signal ? addAbortSignal(options.signal, composed) : composed;
}

/** @type {Record<string, (stream: AnyStream, argument: any, options?: Options) => unknown>} */
const producers = {
  map: (stream, fn, options) => Readable.from(mapped(stream, fn, options)),
  filter: (stream, fn, options) => Readable.from(filtered(stream, fn, options)),
  flatMap: (stream, fn, options) => Readable.from(flattened(mapped(stream, fn, options))),
  drop: (stream, count, options) => Readable.from(allAfter(stream, toCount(count, options), options?.signal)),
  take: (stream, count, options) => Readable.from(theFirst(stream, toCount(count, options), options?.signal)),
};

module.exports = { ...producers, compose, every, find, forEach, reduce, some, toArray };
