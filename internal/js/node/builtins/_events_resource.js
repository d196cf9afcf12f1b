// https://nodejs.org/api/events.html#class-eventseventemitterasyncresource-extends-eventemitter
'use strict';

/** @type {any} */
const EventEmitter = require('./events');
const { AsyncResource } = require('./async_hooks');
const { checkType } = require('./_errors');

class EventEmitterAsyncResource extends EventEmitter {
  #resource;

  /** @param {any} [options] a name, or the options of both an emitter and a resource */
  constructor(options) {
    const given = typeof options === 'string' ? { name: options } : options;
    if (new.target === EventEmitterAsyncResource) checkType(given?.name, 'options.name', 'string');
    super(given);
    this.#resource = Object.assign(new AsyncResource(given?.name || new.target.name, given), { eventEmitter: this });
  }

  /** @param {string | symbol} type @param {unknown[]} args */
  emit(type, ...args) {
    return this.#resource.runInAsyncScope(super.emit, this, type, ...args);
  }

  emitDestroy() {
    this.#resource.emitDestroy();
  }

  get asyncId() {
    return this.#resource.asyncId();
  }

  get triggerAsyncId() {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource() {
    return this.#resource;
  }
}

module.exports = EventEmitterAsyncResource;
