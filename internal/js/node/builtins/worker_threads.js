// https://nodejs.org/api/worker_threads.html
'use strict';

const { receiveMessageOnPort, untransferable } = require('./_message_port');
const { Worker, SHARE_ENV, environmentData } = require('./_worker');

const threads = host.threads();
const setup = threads.control && require('./_worker_thread').setup;
for (const [key, value] of setup?.environmentData ?? []) environmentData.set(key, value);

module.exports = {
  isInternalThread: false,
  isMainThread: !setup,
  threadId: threads.id,
  threadName: setup?.name ?? '',
  parentPort: setup?.port ?? null,
  workerData: setup ? setup.workerData : null,
  resourceLimits: setup?.resourceLimits ?? {},
  MessageChannel: host.web('MessageChannel'),
  MessagePort: host.web('MessagePort'),
  BroadcastChannel: require('./_broadcast_channel'),
  Worker, SHARE_ENV, receiveMessageOnPort,

  /** @param {any} object */
  markAsUntransferable(object) {
    if (Object(object) === object) untransferable.add(object);
  },
  /** @param {any} object */
  isMarkedAsUntransferable: (object) => untransferable.has(object),

  /** @param {unknown} key @param {unknown} [value] */
  setEnvironmentData(key, value) {
    if (value === undefined) environmentData.delete(key);
    else environmentData.set(key, value);
  },
  /** @param {unknown} key */
  getEnvironmentData: (key) => environmentData.get(key),
};
