// An operation of fs is written once, as a generator that checks its arguments and then yields each system call that
// Node makes for it. An asynchronous one makes a trip to the thread pool for each, so others can come in between.
'use strict';

const { coded } = require('./_errors');

/** @typedef {'sync' | 'callback' | 'promise'} Form the form of the call, where Node's forms differ */
/** @typedef {(failed: boolean, outcome: any) => void} Done */

/**
 * An operation yields a trip, a promise to wait for it, or operations to run them side by side.
 * @template [T=unknown]
 * @typedef {Generator<Trip | Promise<unknown> | Iterator<any>[], T, any>} Steps
 */

const system = host.systemCalls();

/** @type {Record<string, [errno: number, text: string]>} */
const failures = {
  EPERM: [-1, 'operation not permitted'],
  ENOENT: [-2, 'no such file or directory'],
  EBADF: [-9, 'bad file descriptor'],
  EACCES: [-13, 'permission denied'],
  EBUSY: [-16, 'resource busy or locked'],
  EEXIST: [-17, 'file already exists'],
  ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'],
  EINVAL: [-22, 'invalid argument'],
  ENAMETOOLONG: [-36, 'name too long'],
  ENOTEMPTY: [-39, 'directory not empty'],
  ELOOP: [-40, 'too many symbolic links encountered'],
};

/** @param {string} code @param {string} syscall @param {unknown} [path] @param {unknown} [dest] */
function systemError(code, syscall, path, dest) {
  const [errno, text] = failures[code];
  const error = Object.assign(new Error(`${code}: ${text}, ${syscall}`), { errno, code, syscall });
  if (typeof path === 'string') Object.assign(error, { path, message: `${error.message} '${path}'` });
  if (typeof dest === 'string') Object.assign(error, { dest, message: `${error.message} -> '${dest}'` });
  return error;
}

/**
 * Makes a system call, and returns the trip, which has its result or the code of its error.
 * @template {keyof SystemCalls} Name
 * @param {Name} name
 * @param {Parameters<SystemCalls[Name]>} args
 * @returns {Steps<Trip<ReturnType<SystemCalls[Name]>>>}
 */
function* attempt(name, ...args) {
  /** @type {Trip} */
  const trip = { name, args, result: undefined };
  yield trip;
  if (trip.gap) throw coded(Error, 'ERR_NOT_MODELLED', trip.gap);
  return trip;
}

/**
 * Like {@link attempt}, but throws the error.
 * @template {keyof SystemCalls} Name
 * @param {Name} name
 * @param {Parameters<SystemCalls[Name]>} args
 * @returns {Steps<ReturnType<SystemCalls[Name]>>}
 */
function* call(name, ...args) {
  const { code, result } = yield* attempt(name, ...args);
  if (code) throw systemError(code, name, args[0], args[1]);
  return result;
}

/** Marks the trips of steps after which, whatever their result, no script runs. @template T @param {Steps<T>} steps */
function* unseen(steps) {
  for (let next = steps.next(); ; next = steps.next()) {
    if (next.done) return next.value;
    yield Object.assign(next.value, { unseen: true });
  }
}

/** @template T @param {Iterator<any, T>} steps @returns {T} */
function runNow(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    if (Array.isArray(value)) value.forEach(runNow);
    else system.call(value);
  }
}

/**
 * Runs an operation on the thread pool. What it throws before its first trip goes to the caller.
 * @param {string} label
 * @param {Iterator<any>} steps
 * @param {Done} done
 */
function start(label, steps, done) {
  /** @param {boolean} [failed] @param {unknown} [outcome] */
  function resume(failed, outcome) {
    let next;
    try {
      next = failed && steps.throw ? steps.throw(outcome) : steps.next(outcome);
    } catch (error) {
      done(true, error);
      return;
    }
    waitFor(next);
  }

  /** @param {IteratorResult<Trip | Promise<unknown> | Steps[]>} next */
  function waitFor(next) {
    if (next.done) done(false, next.value);
    else if (Array.isArray(next.value)) startAll(label, next.value, resume);
    else if ('args' in next.value) system.submit(label, next.value, resume);
    else next.value.then((result) => resume(false, result), (error) => resume(true, error));
  }

  waitFor(steps.next());
}

/** @param {string} label @param {Steps[]} all @param {Done} done is called at the first failure, or after the last */
function startAll(label, all, done) {
  let left = all.length;
  if (!left) done(false, undefined);
  for (const steps of all) {
    start(label, steps, (failed, outcome) => {
      if (left <= 0) return;
      left = failed ? 0 : left - 1;
      if (!left) done(failed, outcome);
    });
  }
}

/** @template T @param {string} label @param {Steps<T>} steps @returns {Promise<T>} */
function promiseOf(label, steps) {
  const { promise, resolve, reject } = Promise.withResolvers();
  start(label, steps, (failed, outcome) => (failed ? reject : resolve)(outcome));
  return promise;
}

/**
 * Returns the error of something that Node itself refuses to do.
 * @param {string} code
 * @param {string} heading
 * @param {{code: string, message: string, path: string, syscall: string, errno: number}} info
 */
function refusal(code, heading, info) {
  const error = new Error(`${heading}: ${info.syscall} returned ${info.code} (${info.message}) ${info.path}`);
  Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
  return Object.assign(error, { code, info, errno: info.errno, syscall: info.syscall, path: info.path });
}

module.exports = { attempt, call, promiseOf, refusal, runNow, start, systemError, unseen };
