// A Duplex made of other things: https://nodejs.org/api/stream.html#streamduplexfromsrc
// and https://nodejs.org/api/stream.html#streamcomposestreams
'use strict';

const { invalidType, invalidValue } = require('./_errors');
const { Duplex } = require('./_streams_duplex');
const { finished } = require('./_streams_finished');
const { from, isThenable } = require('./_streams_iterate');
const { tearDown } = require('./_streams_lifetime');
const { badReturn, runPipeline } = require('./_streams_pipeline');
const { Readable } = require('./_streams_readable');
const { errors, ignore } = require('./_streams_shared');
const status = require('./_streams_status');
const { Writable } = require('./_streams_writable');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */

/** A Duplex that writes to one stream and reads from another. */
class Facade {
  /** @type {Partial<Record<'drain' | 'finish' | 'close', Callback>>} */
  #waiting = {};
  #settled = false;

  /** @param {AnyStream} input @param {AnyStream} output either may be absent */
  constructor(input, output) {
    this.stream = new Duplex({
      writable: Boolean(input),
      readable: Boolean(output),
      writableObjectMode: Boolean(input?.writableObjectMode),
      readableObjectMode: Boolean(output?.readableObjectMode),
    });
  }

  /** @param {'drain' | 'finish' | 'close'} event @param {unknown} [error] @returns {boolean} whether anyone waited */
  #answer(event, error) {
    const callback = this.#waiting[event];
    this.#waiting[event] = undefined;
    callback?.(error);
    return Boolean(callback);
  }

  /** @param {AnyStream} input @param {(done: Callback) => void} whenFinished */
  writeTo(input, whenFinished) {
    Object.assign(this.stream, {
      _write: (/** @type {unknown} */ chunk, /** @type {string} */ encoding, /** @type {Callback} */ callback) => {
        if (input.write(chunk, encoding)) callback();
        else this.#waiting.drain = callback;
      },
      _final: (/** @type {Callback} */ callback) => {
        input.end();
        this.#waiting.finish = callback;
      },
    });
    input.on('drain', () => this.#answer('drain'));
    whenFinished(() => this.#answer('finish'));
  }

  /** @param {AnyStream} output */
  readFrom(output) {
    let wanted = false;
    const pull = () => {
      wanted = false;
      for (let chunk = output.read(); chunk !== null; chunk = output.read()) {
        if (!this.stream.push(chunk)) return;
      }
      wanted = true;
    };
    output.on('readable', () => wanted && pull());
    output.on('end', () => this.stream.push(null));
    this.stream._read = pull;
  }

  /**
   * Until `settle` has been called, destroying the Duplex waits for that.
   * @param {(error: unknown, busy: boolean) => void} stopInner
   */
  destroyWith(stopInner) {
    this.stream._destroy = (/** @type {unknown} */ reason, /** @type {Callback} */ callback) => {
      const busy = !this.#settled;
      const error = reason || (busy ? errors.aborted() : null);
      this.#waiting = busy ? { close: callback } : {};
      stopInner(error, busy);
      if (!busy) callback(error);
    };
  }

  /** @param {unknown} error with which an inner stream is over */
  settle(error) {
    this.#settled = true;
    if (!this.#answer('close', error) && error) this.stream.destroy(error);
  }
}

/** @param {{readable?: AnyStream, writable?: AnyStream}} pair @returns {AnyStream} */
function joinPair({ readable, writable }) {
  const output = readable && typeof readable.read !== 'function' ? Readable.wrap(readable) : readable;
  const reads = status.isReadable(output);
  const writes = status.isWritable(writable);
  const facade = new Facade(writes && writable, reads && output);
  /** @param {unknown} error @param {AnyStream} other */
  const over = (error, other) => {
    if (error) tearDown(other, error);
    facade.settle(error);
  };
  if (writes) {
    finished(writable, (/** @type {unknown} */ error) => over(error, output));
    facade.writeTo(writable, (/** @type {Callback} */ done) => writable.on('finish', done));
  }
  if (reads) {
    finished(output, (/** @type {unknown} */ error) => over(error, writable));
    facade.readFrom(output);
  }
  facade.destroyWith((error, busy) => {
    if (!busy) return;
    tearDown(writable, error);
    tearDown(output, error);
  });
  return facade.stream;
}

/**
 * Gives a function what is written, as an async iterable.
 * @param {Function} fn
 * @param {string} name
 * @returns {AnyStream}
 */
function fromFunction(fn, name) {
  /** @typedef {{chunk?: unknown, done?: boolean, callback: Callback}} Offer */
  /** @type {PromiseWithResolvers<Offer>} */
  let next = Promise.withResolvers();
  const controller = new (host.web('AbortController'))();
  const { signal } = controller;
  async function* written() {
    for (;;) {
      const { chunk, done, callback } = await next.promise;
      host.nextTick(callback);
      if (done) return;
      if (signal.aborted) throw errors.aborted(signal);
      next = Promise.withResolvers();
      yield chunk;
    }
  }
  const result = fn(written(), { signal });
  if (status.isNodeStream(result) && status.hasReadSide(result) && status.hasWriteSide(result)) return result;
  const options = {
    objectMode: true,
    /** @param {unknown} chunk @param {string} _encoding @param {Callback} callback */
    write: (chunk, _encoding, callback) => next.resolve({ chunk, callback }),
    /** @param {Callback} callback */
    final: (callback) => next.resolve({ done: true, callback }),
    /** @param {unknown} error @param {Callback} callback */
    destroy(error, callback) {
      controller.abort(error ?? undefined);
      next.resolve({ done: true, callback: ignore });
      callback(error);
    },
  };
  if (status.isIterable(result)) return from(Duplex, result, options);
  if (!isThenable(result)) throw badReturn('Iterable, AsyncIterable or AsyncFunction', name, result);

  const sink = new Duplex({ ...options, readable: false });
  const outcome = result.then((/** @type {unknown} */ value) => {
    if (value !== null && value !== undefined) throw badReturn('nully', 'body', value);
  }, (/** @type {unknown} */ error) => tearDown(sink, error));
  sink._final = (/** @type {Callback} */ callback) => options.final(() => {
    outcome.then(() => host.nextTick(callback, null), (/** @type {unknown} */ error) => host.nextTick(callback, error));
  });
  return sink;
}

/** @param {PromiseLike<unknown>} promise @returns {AnyStream} */
function fromPromise(promise) {
  const stream = new Duplex({ objectMode: true, writable: false, read: ignore });
  promise.then((value) => {
    if (value !== null && value !== undefined) stream.push(value);
    stream.push(null);
  }, (error) => tearDown(stream, error));
  return stream;
}

/** @param {any} body @param {string} name of the argument @returns {AnyStream} */
function duplexFrom(body, name) {
  if (status.hasReadSide(body)) return status.hasWriteSide(body) ? body : joinPair({ readable: body });
  if (status.hasWriteSide(body)) return joinPair({ writable: body });
  if (status.isNodeStream(body)) return joinPair({});
  if (status.isWebReadable(body)) return joinPair({ readable: Readable.fromWeb(body) });
  if (status.isWebWritable(body)) return joinPair({ writable: Writable.fromWeb(body) });
  if (typeof body === 'function') return fromFunction(body, name);
  if (body instanceof host.web('Blob')) return fromPromise(body.arrayBuffer());
  if (status.isIterable(body)) return from(Duplex, body, { objectMode: true, writable: false });
  if (status.isWebReadable(body?.readable) && status.isWebWritable(body.writable)) return Duplex.fromWeb(body);
  if (typeof body?.readable === 'object' || typeof body?.writable === 'object') {
    const { readable, writable } = body;
    return joinPair({
      readable: readable && (status.hasReadSide(readable) ? readable : duplexFrom(readable, name)),
      writable: writable && (status.hasWriteSide(writable) ? writable : duplexFrom(writable, name)),
    });
  }
  if (isThenable(body)) return fromPromise(body);
  const kinds = 'Blob, ReadableStream, WritableStream, Stream, Iterable, AsyncIterable, or Promise';
  throw invalidType(name, `of type function or an instance of ${kinds} or { readable, writable } pair`, body);
}

/** @param {any[]} given @returns {AnyStream} */
function compose(given) {
  if (given.length === 0) throw errors.missing('streams');
  if (given.length === 1) return duplexFrom(given[0], 'body');
  const last = given.length - 1;
  const stages = given.map((stage, index) => {
    const name = `streams[${index}]`;
    const isOuter = index === 0 || index === last;
    if (isOuter && (typeof stage === 'function' || status.isWebStream(stage))) return duplexFrom(stage, name);
    if (!status.isNodeStream(stage)) return stage;
    if (index < last && !status.isReadable(stage)) throw invalidValue(name, stage, 'must be readable');
    if (index > 0 && !status.isWritable(stage)) throw invalidValue(name, stage, 'must be writable');
    return stage;
  });
  const [head] = stages;
  const tail = runPipeline(stages, (error) => {
    facade.settle(error);
    if (!error && !reads && !writes) facade.stream.destroy();
  });
  const writes = status.isWritable(head);
  const reads = status.isReadable(tail);
  const facade = new Facade(writes && head, reads && tail);
  if (writes) facade.writeTo(head, (/** @type {Callback} */ done) => finished(tail, done));
  if (reads) facade.readFrom(tail);
  facade.destroyWith((error) => tearDown(tail, error));
  return facade.stream;
}

module.exports = { compose, duplexFrom };
