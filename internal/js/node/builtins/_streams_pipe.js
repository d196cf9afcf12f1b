// https://nodejs.org/api/stream.html#readablepipedestination-options
'use strict';

const { fail } = require('./_streams_lifetime');

/** @typedef {import('./_streams_shared').AnyStream} AnyStream */
/** @typedef {import('./_streams_shared').Options} Options */

/** A pipe never ends these. @param {AnyStream} stream */
const isStandardOutput = (stream) => Boolean(stream._isStdio) && stream.fd !== 0;

/** The listeners of one pipe, to be removed together. */
class Wiring {
  /** @type {[AnyStream, string, Function][]} */
  #wires = [];

  /** @param {AnyStream} stream @param {string} type @param {Function} listener */
  add(stream, type, listener, method = 'on') {
    this.#wires.push([stream, type, listener]);
    stream[typeof stream[method] === 'function' ? method : 'on'](type, listener);
  }

  cut() {
    for (const [stream, type, listener] of this.#wires) stream.removeListener(type, listener);
  }
}

/** @param {AnyStream} source @param {AnyStream} destination @param {Options} [options] */
function pipe(source, destination, options) {
  const state = source._readableState;
  const full = state.awaitDrainWriters ??= new Set();
  const wiring = new Wiring();
  let connected = true;
  let hearsDrain = false;

  function disconnect() {
    source.unpipe(destination);
  }
  function drained() {
    full.delete(destination);
    if (full.size === 0 && source.listenerCount('data') > 0) source.resume();
  }
  function holdBack() {
    if (connected) {
      if (state.pipes.includes(destination)) full.add(destination);
      source.pause();
    }
    if (!hearsDrain) wiring.add(destination, 'drain', drained);
    hearsDrain = true;
  }
  /** @param {unknown} chunk */
  function forward(chunk) {
    try {
      if (destination.write(chunk) === false) holdBack();
    } catch (error) {
      destination.destroy(error);
    }
  }
  /** @param {AnyStream} from @param {{hasUnpiped: boolean}} [notice] lets only one of two equal pipes go */
  function unpiped(from, notice) {
    if (from !== source || notice?.hasUnpiped !== false) return;
    notice.hasUnpiped = true;
    wiring.cut();
    connected = false;
    const awaited = state.pipedToMany || full.size > 0;
    if (hearsDrain && awaited && (destination._writableState?.needDrain ?? true)) drained();
  }
  /** The pipe's listener must not hide that nobody else listens. @param {unknown} error */
  function failed(error) {
    disconnect();
    destination.removeListener('error', failed);
    if (destination.listenerCount('error') > 0) return;
    const side = destination._writableState ?? destination._readableState;
    if (side && !side.errorEmitted) fail(destination, error);
    else destination.emit('error', error);
  }
  function closed() {
    destination.removeListener('finish', finished);
    disconnect();
  }
  function finished() {
    destination.removeListener('close', closed);
    disconnect();
  }

  if (state.pipes.push(destination) > 1) state.pipedToMany = true;
  const atEnd = options?.end === false || isStandardOutput(destination) ? disconnect : () => destination.end();
  if (state.endEmitted) host.nextTick(atEnd);
  else wiring.add(source, 'end', atEnd, 'once');
  wiring.add(destination, 'unpipe', unpiped);
  wiring.add(source, 'data', forward);
  wiring.add(destination, 'error', failed, 'prependListener');
  wiring.add(destination, 'close', closed, 'once');
  wiring.add(destination, 'finish', finished, 'once');
  destination.emit('pipe', source);
  if (destination.writableNeedDrain === true) holdBack();
  else if (!state.flowing) source.resume();
  return destination;
}

/** @param {AnyStream} source @param {AnyStream} [destination] all, if there is none */
function unpipe(source, destination) {
  const { pipes } = source._readableState;
  const at = pipes.indexOf(destination);
  const gone = destination ? pipes.splice(at, at < 0 ? 0 : 1) : pipes.splice(0);
  if (gone.length > 0 && pipes.length === 0) source.pause();
  for (const stream of gone) stream.emit('unpipe', source, { hasUnpiped: false });
}

/**
 * The pipe of a bare Stream, which has no buffer.
 * @param {AnyStream} source
 * @param {AnyStream} destination
 * @param {Options} [options]
 */
function pipeOldStyle(source, destination, options) {
  const wiring = new Wiring();
  wiring.add(source, 'data', (/** @type {unknown} */ chunk) => {
    if (destination.writable && destination.write(chunk) === false) source.pause?.();
  });
  wiring.add(destination, 'drain', () => {
    if (source.readable) source.resume?.();
  });
  for (const [type, method] of [['end', 'end'], ['close', 'destroy']]) {
    wiring.add(source, type, () => {
      wiring.cut();
      if (!destination._isStdio && options?.end !== false) destination[method]?.();
    });
  }
  for (const stream of [source, destination]) {
    wiring.add(stream, 'error', (/** @type {unknown} */ error) => {
      wiring.cut();
      if (stream.listenerCount('error') === 0) stream.emit('error', error);
    }, 'prependListener');
  }
  wiring.add(destination, 'close', () => wiring.cut());
  destination.emit('pipe', source);
  return destination;
}

/** https://nodejs.org/api/stream.html#readablewrapstream @param {AnyStream} readable @param {AnyStream} old */
function wrap(readable, old) {
  let heldBack = false;
  old.on('data', (/** @type {unknown} */ chunk) => {
    if (readable.push(chunk) || !old.pause) return;
    heldBack = true;
    old.pause();
  });
  old.on('end', () => readable.push(null));
  old.on('error', (/** @type {unknown} */ error) => fail(readable, error));
  old.on('close', () => readable.destroy());
  old.on('destroy', () => readable.destroy());
  readable._read = () => {
    if (!heldBack || !old.resume) return;
    heldBack = false;
    old.resume();
  };
  for (const name of Object.keys(old)) {
    if (readable[name] === undefined && typeof old[name] === 'function') readable[name] = old[name].bind(old);
  }
}

module.exports = { pipe, pipeOldStyle, unpipe, wrap };
