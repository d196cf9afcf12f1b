// https://nodejs.org/api/stream.html#streampipelinesource-transforms-destination-callback
'use strict';

const { checkSignal, checkType, coded, describe, invalidType } = require('./_errors');
const { PassThrough } = require('./_streams_duplex');
const { finished } = require('./_streams_finished');
const { isThenable, iterate } = require('./_streams_iterate');
const { join, tearDown } = require('./_streams_lifetime');
const { errors, firstCallOnly, ignore, whenAborted } = require('./_streams_shared');
const status = require('./_streams_status');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Callback} Callback */
/** @typedef {import('./_streams_shared').Options} Options */

const PREMATURE = 'ERR_STREAM_PREMATURE_CLOSE';

/** @param {string} expected @param {string} name @param {unknown} value */
function badReturn(expected, name, value) {
  const message = `Expected ${expected} to be returned from the "${name}" function but got ${describe(value)}.`;
  return coded(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** @param {any} stage @returns {AsyncIterable<unknown>} */
function outputOf(stage) {
  const output = status.isWebPair(stage) ? stage.readable : stage;
  if (status.isIterable(output)) return output;
  if (!status.hasReadSide(output)) {
    throw invalidType('val', 'an instance of Readable, Iterable, or AsyncIterable', output);
  }
  return (async function* () {
    yield* iterate(output);
  })();
}

/** @param {AsyncIterable<unknown>} chunks @param {AnyStream} stream @param {boolean} ends @param {Callback} done */
async function pump(chunks, stream, ends, done) {
  /** @type {unknown} */
  let failure;
  let wake = ignore;
  /** @type {Callback} */
  const changed = (error) => {
    failure = error || failure;
    wake();
  };
  const nextChange = () => new Promise((resolve, reject) => {
    wake = () => failure ? reject(failure) : resolve(undefined);
    if (failure) wake();
  });
  stream.on('drain', changed);
  const unwatch = finished(stream, { readable: false }, changed);
  try {
    if (stream.writableNeedDrain) await nextChange();
    for await (const chunk of chunks) {
      if (!stream.write(chunk)) await nextChange();
    }
    if (ends) {
      stream.end();
      await nextChange();
    }
    done();
  } catch (error) {
    done(join(failure, error));
  } finally {
    unwatch();
    stream.off('drain', changed);
  }
}

/**
 * @param {AsyncIterable<unknown>} chunks
 * @param {WritableStream} stream
 * @param {boolean} ends
 * @param {Callback} done
 */
async function pumpToWeb(chunks, stream, ends, done) {
  const writer = stream.getWriter();
  try {
    for await (const chunk of chunks) {
      await writer.ready;
      writer.write(chunk).catch(ignore);
    }
    await writer.ready;
    if (ends) await writer.close();
    done();
  } catch (error) {
    try {
      await writer.abort(error);
      done(error);
    } catch (other) {
      done(other);
    }
  }
}

/** One call of pipeline. It is over when all of its jobs are, and the first error stops them all. */
class Pipeline {
  #controller = new (host.web('AbortController'))();
  #jobs = 0;
  /** @type {any} */
  #error;
  /** @type {unknown} */
  #value;
  /** @type {Callback[]} */
  #stoppers = [];
  /** @type {(() => void)[]} A last stage that can be read lives on, so it must lose the pipeline's listeners. */
  #lastListeners = [];
  #forgetSignal = ignore;
  #callback;

  /** @param {Callback} callback @param {AbortSignal} [signal] */
  constructor(callback, signal) {
    this.#callback = callback;
    const abort = () => this.#note(errors.aborted(signal), false);
    if (signal?.aborted) queueMicrotask(abort);
    else if (signal) this.#forgetSignal = whenAborted(signal, abort);
  }

  /** @returns {Callback} ends the new job */
  #job() {
    this.#jobs++;
    return (error) => this.#note(error, --this.#jobs === 0);
  }

  /** @param {any} error @param {boolean} isLast */
  #note(error, isLast) {
    // These two are more often the effect of another error than a cause.
    const isSymptom = this.#error?.code === PREMATURE || this.#error?.name === 'AbortError';
    if (error && (!this.#error || isSymptom)) this.#error = error;
    if (!this.#error && !isLast) return;
    while (this.#stoppers.length > 0) this.#stoppers.shift()?.(this.#error);
    this.#forgetSignal();
    this.#controller.abort();
    if (!isLast) return;
    if (!this.#error) this.#lastListeners.forEach((remove) => remove());
    host.nextTick(this.#callback, this.#error, this.#value);
  }

  /**
   * Destroys a stream if the pipeline stops before it.
   * @param {AnyStream} stream
   * @param {boolean} readable
   * @param {boolean} writable
   */
  #own(stream, readable, writable) {
    let done = false;
    stream.on('close', () => {
      done = true;
    });
    this.#stoppers.push((error) => {
      if (!done) tearDown(stream, error || errors.destroyed('pipe'));
      done = true;
    });
    return finished(stream, { readable, writable }, (/** @type {unknown} */ error) => {
      done = !error;
    });
  }

  /** @param {any[]} stages @param {boolean} endsLast @returns {AnyStream} */
  run(stages, endsLast) {
    let output;
    for (const [index, stage] of stages.entries()) {
      const isLast = index === stages.length - 1;
      const ends = !isLast || endsLast;
      if (status.isNodeStream(stage)) {
        if (stages[index + 1]?.closed || stages[index + 1]?.destroyed) throw errors.unableToPipe();
        this.#watch(stage, index === 0, isLast, ends);
      }
      if (index === 0) output = this.#open(stage);
      else if (typeof stage === 'function') output = this.#call(stage, output, isLast, index);
      else output = this.#connect(output, stage, isLast, ends);
    }
    return output;
  }

  /** @param {AnyStream} stream @param {boolean} isFirst @param {boolean} isLast @param {boolean} ends */
  #watch(stream, isFirst, isLast, ends) {
    const unwatch = ends ? this.#own(stream, !isLast, !isFirst) : ignore;
    /** @param {any} error */
    const failed = (error) => {
      if (error && error.name !== 'AbortError' && error.code !== PREMATURE) this.#note(error, false);
    };
    stream.on('error', failed);
    if (isLast && status.isReadable(stream)) {
      this.#lastListeners.push(unwatch, () => stream.removeListener('error', failed));
    }
  }

  /** @param {any} source */
  #open(source) {
    if (typeof source === 'function') {
      const output = source({ signal: this.#controller.signal });
      if (!status.isIterable(output)) throw badReturn('Iterable, AsyncIterable or Stream', 'source', output);
      return output;
    }
    if (status.isIterable(source) || status.hasReadSide(source) || status.isWebPair(source)) return source;
    return require('./_streams_compose').duplexFrom(source, 'body');
  }

  /** @param {Function} stage @param {unknown} input @param {boolean} isLast @param {number} index */
  #call(stage, input, isLast, index) {
    const output = stage(outputOf(input), { signal: this.#controller.signal });
    if (!isLast) {
      if (!output?.[Symbol.asyncIterator]) throw badReturn('AsyncIterable', `transform[${index - 1}]`, output);
      return output;
    }
    const tail = new PassThrough({ objectMode: true });
    if (isThenable(output)) {
      const done = this.#job();
      output.then((/** @type {unknown} */ value) => {
        this.#value = value;
        if (value !== null && value !== undefined) tail.write(value);
        tail.end();
        done();
      }, (/** @type {unknown} */ error) => {
        tail.destroy(error);
        done(error);
      });
    } else if (output?.[Symbol.asyncIterator] || status.isWebPair(output)) {
      pump(outputOf(output), tail, true, this.#job());
    } else {
      throw badReturn('AsyncIterable or Promise', 'destination', output);
    }
    this.#own(tail, false, true);
    return tail;
  }

  /** @param {any} input @param {any} stage @param {boolean} isLast @param {boolean} ends */
  #connect(input, stage, isLast, ends) {
    if (status.isWebStream(stage)) {
      pumpToWeb(outputOf(input), status.isWebPair(stage) ? stage.writable : stage, ends, this.#job());
    } else if (!status.isNodeStream(stage)) {
      return require('./_streams_compose').duplexFrom(stage, 'body');
    } else if (status.hasReadSide(input)) {
      const unwatch = this.#pipe(input, stage, ends);
      if (isLast && status.isReadable(stage)) this.#lastListeners.push(unwatch);
    } else {
      pump(outputOf(input), stage, ends, this.#job());
    }
    return stage;
  }

  /** @param {AnyStream} source @param {AnyStream} destination @param {boolean} ends @returns {() => void} */
  #pipe(source, destination, ends) {
    const sourceDone = this.#job();
    const destinationDone = ends ? this.#job() : ignore;
    let ended = !ends;
    function end() {
      ended = true;
      destination.end();
    }
    destination.on('close', () => {
      if (!ended) this.#note(errors.prematureClose(), false);
    });
    source.pipe(destination, { end: false });
    if (ends && status.isReadToEnd(source)) host.nextTick(end);
    else if (ends) source.once('end', end);
    finished(source, { readable: true, writable: false }, (/** @type {any} */ error) => {
      const side = source._readableState;
      if (error?.code === PREMATURE && side?.ended && !side.errored && !side.errorEmitted) {
        // Some streams close before all that they have buffered is read.
        source.once('end', sourceDone).once('error', sourceDone);
      } else {
        sourceDone(error);
      }
    });
    return finished(destination, { readable: false, writable: true }, destinationDone);
  }
}

/** @param {any[]} stages @param {Callback} callback @param {Options} [options] @returns {AnyStream} */
function runPipeline(stages, callback, options) {
  if (stages.length === 1 && Array.isArray(stages[0])) [stages] = stages;
  if (stages.length < 2) throw errors.missing('streams');
  checkSignal(options?.signal);
  const endsLast = options?.end !== false;
  return new Pipeline(callback, options?.signal).run(stages, endsLast);
}

/** @param {any[]} stages and then the callback @returns {AnyStream} */
function pipeline(...stages) {
  const callback = stages.pop();
  checkType(callback, 'streams[stream.length - 1]', 'function');
  return runPipeline(stages, firstCallOnly(callback));
}

module.exports = { badReturn, pipeline, runPipeline };
