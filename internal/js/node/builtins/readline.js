// https://nodejs.org/api/readline.html
'use strict';

const { Readline, clearLine, clearScreenDown, cursorTo, moveCursor } = require('./_readline_cursor');
const { InterfaceConstructor, askUntil } = require('./_readline_interface');
const { inherit } = require('./_streams_shared');

/** @this {any} @param {unknown[]} args @returns {any} */
function Interface(...args) {
  if (!(this instanceof Interface)) return Reflect.construct(Interface, args);
  InterfaceConstructor.apply(this, args);
  return undefined;
}
inherit(Interface, InterfaceConstructor);

/** @this {unknown} @param {string} query @param {any} options @param {any} [callback] */
function question(query, options, callback) {
  const answer = typeof options === 'function' ? options : callback;
  if (typeof answer === 'function') askUntil(this, query, options?.signal, answer);
}

/** @this {unknown} @param {string} query @param {{signal?: AbortSignal}} [options] @returns {Promise<string>} */
function promisedQuestion(query, options) {
  return new Promise((resolve, reject) => askUntil(this, query, options?.signal, resolve, reject));
}

Object.defineProperty(question, Symbol.for('nodejs.util.promisify.custom'), { value: promisedQuestion });
Interface.prototype.question = question;

const promises = {
  Interface: class Interface extends InterfaceConstructor {},
  Readline,
  /** @param {unknown[]} args @returns {unknown} */
  createInterface: (...args) => Reflect.construct(promises.Interface, args),
};
promises.Interface.prototype.question = promisedQuestion;

/** @param {unknown[]} args */
function createInterface(...args) {
  return Reflect.construct(Interface, args);
}

module.exports = { Interface, createInterface, promises, clearLine, clearScreenDown, cursorTo, moveCursor };
