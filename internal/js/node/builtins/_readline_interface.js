// Lines from a stream that is not a terminal: https://nodejs.org/api/readline.html#class-interfaceconstructor
'use strict';

const { checkSignal, coded, invalidValue } = require('./_errors');
const { adopt, errors, inherit, whenAborted } = require('./_streams_shared');
const EventEmitter = require('./events');
const { StringDecoder } = require('./string_decoder');

/** @typedef {import('./_streams_shared').Options} Options */

const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;
const LEAST_CRLF_DELAY = 100;

const splitter = Symbol('splitter');
/** The question that the next line answers, and the prompt to go back to. */
const asked = Symbol('asked');
const lines = Symbol('lines');

const usedAfterClose = () => coded(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');

/** Cuts chunks into lines. A line feed that soon follows a chunk's last carriage return belongs to it. */
class Splitter {
  #decoder = new StringDecoder('utf8');
  /** @type {number | undefined} */
  #returnAt;
  rest = '';

  /** @param {unknown} chunk @param {number} crlfDelay @returns {string[]} */
  split(chunk, crlfDelay) {
    let text = this.#decoder.write(chunk);
    if (this.#returnAt !== undefined && text) {
      if (text[0] === '\n' && (host.now() - this.#returnAt) / 1e6 <= crlfDelay) text = text.slice(1);
      this.#returnAt = undefined;
    }
    if (text.endsWith('\r')) this.#returnAt = host.now();
    const found = text.split(LINE_BREAK);
    found[0] = this.rest + found[0];
    this.rest = found.pop();
    return found;
  }
}

/** @param {any} reader @param {unknown} chunk */
function receive(reader, chunk) {
  if (chunk === undefined) return;
  for (const line of reader[splitter].split(chunk, reader.crlfDelay)) {
    const question = reader[asked];
    withdraw(reader);
    if (question) question.answer(line);
    else reader.emit('line', line);
  }
}

/** @param {any} reader */
function withdraw(reader) {
  if (!reader[asked]) return;
  reader.setPrompt(reader[asked].prompt);
  reader[asked] = undefined;
}

/** @param {any} reader @param {string} query @param {(line: string) => void} answer */
function ask(reader, query, answer) {
  if (reader.closed) throw usedAfterClose();
  if (!reader[asked]) {
    reader[asked] = { answer, prompt: reader.getPrompt() };
    reader.setPrompt(query);
  }
  reader.prompt();
}

/**
 * Asks a question that a signal may withdraw.
 * @param {any} reader
 * @param {string} query
 * @param {AbortSignal | undefined} signal
 * @param {(line: string) => void} answer
 * @param {(error: Error) => void} [aborted]
 */
function askUntil(reader, query, signal, answer, aborted) {
  if (!signal) return ask(reader, query, answer);
  checkSignal(signal);
  if (signal.aborted) return aborted?.(errors.aborted(signal));
  const forget = whenAborted(signal, () => {
    if (reader[asked]) reader.output?.write('\r\n');
    withdraw(reader);
    aborted?.(errors.aborted(signal));
  });
  return ask(reader, query, (line) => {
    forget();
    answer(line);
  });
}

/** @this {any} @param {any[]} args options, or input, output, completer and terminal */
function InterfaceConstructor(...args) {
  /** @type {Options} */
  const options = args[0]?.input ? args[0] : { input: args[0], output: args[1], completer: args[2], terminal: args[3] };
  const { input, output, completer, signal } = options;
  Reflect.apply(EventEmitter, this, []);
  checkSignal(signal);
  if (completer !== undefined && typeof completer !== 'function') throw invalidValue('completer', completer);
  if (options.terminal ?? output?.isTTY) host.notModelled('readline on a terminal');
  Object.assign(this, {
    input, output, completer, terminal: false, line: '', cursor: 0, history: options.history ?? [],
    crlfDelay: Math.max(LEAST_CRLF_DELAY, options.crlfDelay || 0),
    _prompt: options.prompt ?? '> ',
    [splitter]: new Splitter(),
  });
  const listeners = Object.entries({
    error: (/** @type {unknown} */ error) => this.emit('error', error),
    data: (/** @type {unknown} */ chunk) => receive(this, chunk),
    end: () => {
      if (this[splitter].rest) this.emit('line', this[splitter].rest);
      this.close();
    },
  });
  for (const [type, listener] of listeners) input.on(type, listener);
  this.once('close', () => {
    for (const [type, listener] of listeners) input.removeListener(type, listener);
  });
  if (signal?.aborted) host.nextTick(() => this.close());
  else if (signal) this.once('close', whenAborted(signal, () => this.close()));
  input.resume();
}
inherit(InterfaceConstructor, EventEmitter);

adopt(InterfaceConstructor.prototype, class extends /** @type {any} */ (EventEmitter) {
  /** @param {string} prompt */
  setPrompt(prompt) {
    this._prompt = prompt;
  }

  getPrompt() {
    return /** @type {string} */ (this._prompt);
  }

  prompt() {
    if (this.paused) this.resume();
    this._writeToOutput(this.getPrompt());
  }

  /** Scripts replace this to hide what is typed. @param {string} text */
  _writeToOutput(text) {
    this.output?.write(text);
  }

  /** @param {unknown} chunk */
  write(chunk) {
    if (this.closed) throw usedAfterClose();
    if (this.paused) this.resume();
    receive(this, chunk);
  }

  pause() {
    if (this.closed) throw usedAfterClose();
    if (this.paused) return undefined;
    this.input.pause();
    this.paused = true;
    this.emit('pause');
    return this;
  }

  resume() {
    if (this.closed) throw usedAfterClose();
    if (!this.paused) return undefined;
    this.input.resume();
    this.paused = false;
    this.emit('resume');
    return this;
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  getCursorPos() {
    const rows = this.getPrompt().split('\n');
    return { cols: rows[rows.length - 1].length, rows: rows.length - 1 };
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.asyncIterator]() {
    const self = /** @type {any} */ (this);
    self[lines] ??= new (require('./_readline_iterator').LineIterator)(self);
    return self[lines];
  }
});

module.exports = { InterfaceConstructor: /** @type {any} */ (InterfaceConstructor), askUntil };
