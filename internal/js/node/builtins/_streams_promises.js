// https://nodejs.org/api/stream.html#streams-promises-api
'use strict';

const { checkType } = require('./_errors');
const status = require('./_streams_status');

/** @param {any[]} stages and then, perhaps, options @returns {Promise<unknown>} */
function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const last = stages.at(-1);
    const isStage = status.isNodeStream(last) || status.isIterable(last) || status.isWebStream(last);
    const options = last && typeof last === 'object' && !isStage ? stages.pop() : undefined;
    const { runPipeline } = require('./_streams_pipeline');
    runPipeline(stages, (error, value) => error ? reject(error) : resolve(value), options);
  });
}

/** @param {unknown} stream @param {import('./_streams_shared').Options} [options] @returns {Promise<void>} */
function finished(stream, options) {
  if (options?.cleanup) checkType(options.cleanup, 'cleanup', 'boolean');
  return new Promise((resolve, reject) => {
    const unwatch = require('./_streams_finished').finished(stream, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) unwatch();
      if (error) reject(error);
      else resolve();
    });
  });
}

module.exports = { finished, pipeline };
