// https://nodejs.org/api/process.html#a-note-on-process-io. Output is a pipe, and input is /dev/null.
'use strict';

const { Readable, Writable } = /** @type {any} */ (require('./stream'));

/** A pipe is written synchronously on Linux. @param {0 | 1} number */
function output(number) {
  const stream = new Writable({
    decodeStrings: false,
    /** @param {string | Uint8Array} data @param {string} encoding @param {() => void} done */
    write(data, encoding, done) {
      const isPlain = typeof data !== 'string' || encoding === 'utf8';
      host.write(number, isPlain ? data : require('./buffer').Buffer.from(data, encoding));
      done();
    },
  });
  // The descriptor stays open whatever a script does.
  const keepOpen = () => stream;
  return Object.assign(stream, { fd: number + 1, _isStdio: true, destroy: keepOpen, ref: keepOpen, unref: keepOpen });
}

/** Like any file, it is read on the thread pool. */
function input() {
  const stream = new Readable({ read: () => host.submit('read', () => stream.push(null)), autoDestroy: false });
  return Object.assign(stream, { fd: 0 });
}

module.exports = { input, output };
