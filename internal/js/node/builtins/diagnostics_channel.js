// https://nodejs.org/api/diagnostics_channel.html
'use strict';

const { checkType, invalidType } = require('./_errors');

/** @typedef {string | symbol} Name */
/** @typedef {{run(value: unknown, callback: () => unknown): unknown}} Store */

/** @type {Map<Name, Channel>} */
const channels = new Map();

/** The channels that Node itself publishes to, and the model does not. */
const nodesOwn = /^(tracing:)?(console|http|http2|module|net|udp|undici|child_process|worker_threads)([.:]|$)/;

/** A subscriber's error must not reach the publisher. @param {unknown} error */
function throwLater(error) {
  host.nextTick(() => {
    throw error;
  });
}

class Channel {
  /** @type {Function[]} replaced on each change, so that a message goes to those who had subscribed before it */
  #subscribers = [];
  /** @type {Map<Store, Function | undefined>} */
  #stores = new Map();

  /** @param {Name} name */
  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0 || this.#stores.size > 0;
  }

  #checkModelled() {
    if (typeof this.name === 'string' && nodesOwn.test(this.name)) {
      host.gap('diagnostics_channel', `loopsim publishes nothing to the diagnostics channel ${this.name}`);
    }
  }

  /** @param {Function} subscriber */
  subscribe(subscriber) {
    checkType(subscriber, 'subscription', 'function');
    this.#checkModelled();
    this.#subscribers = [...this.#subscribers, subscriber];
  }

  /** @param {Function} subscriber */
  unsubscribe(subscriber) {
    const at = this.#subscribers.indexOf(subscriber);
    if (at >= 0) this.#subscribers = this.#subscribers.toSpliced(at, 1);
    return at >= 0;
  }

  /** @param {unknown} message */
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        throwLater(error);
      }
    }
  }

  /** @param {Store} store @param {Function} [transform] */
  bindStore(store, transform) {
    this.#checkModelled();
    this.#stores.set(store, transform);
  }

  /** @param {Store} store */
  unbindStore(store) {
    return this.#stores.delete(store);
  }

  /** @param {unknown} message @param {Function} action @param {any} [self] @param {any[]} args @returns {any} */
  runStores(message, action, self, ...args) {
    let run = () => {
      this.publish(message);
      return action.apply(self, args);
    };
    for (const [store, transform] of this.#stores) {
      const inner = run;
      run = () => {
        let value;
        try {
          value = transform ? transform(message) : message;
        } catch (error) {
          throwLater(error);
          return inner();
        }
        return store.run(value, inner);
      };
    }
    return run();
  }
}

/** @param {Name} name */
function channel(name) {
  if (typeof name !== 'string' && typeof name !== 'symbol') {
    throw invalidType('channel', 'one of type string or symbol', name);
  }
  return channels.get(name) ?? new Channel(name);
}

const stages = /** @type {const} */ (['start', 'end', 'asyncStart', 'asyncEnd', 'error']);

/** @typedef {{result?: unknown, error?: unknown}} Context */

/** @param {TracingChannel} tracing @param {Context} context @param {unknown} error */
function fail(tracing, context, error) {
  context.error = error;
  tracing.error.publish(context);
}

/**
 * Runs the synchronous part of a call.
 * @param {TracingChannel} tracing
 * @param {Context} context
 * @param {Function} call
 */
function trace(tracing, context, call) {
  return tracing.start.runStores(context, () => {
    try {
      return call();
    } catch (error) {
      fail(tracing, context, error);
      throw error;
    } finally {
      tracing.end.publish(context);
    }
  });
}

class TracingChannel {
  /** @param {string | Record<string, Channel>} source a name, or the channels */
  constructor(source) {
    if (typeof source !== 'string' && typeof source !== 'object') {
      throw invalidType('nameOrChannels', 'of type string or an instance of TracingChannel or Object', source);
    }
    /** @param {string} stage */
    function channelOf(stage) {
      if (typeof source === 'string') return channel(`tracing:${source}:${stage}`);
      if (source[stage] instanceof Channel) return source[stage];
      throw invalidType(`nameOrChannels.${stage}`, 'an instance of Channel', source[stage]);
    }
    this.start = channelOf('start');
    this.end = channelOf('end');
    this.asyncStart = channelOf('asyncStart');
    this.asyncEnd = channelOf('asyncEnd');
    this.error = channelOf('error');
  }

  get hasSubscribers() {
    return stages.some((stage) => this[stage].hasSubscribers);
  }

  /** @param {Record<string, Function>} handlers */
  subscribe(handlers) {
    for (const stage of stages) {
      if (handlers[stage]) this[stage].subscribe(handlers[stage]);
    }
  }

  /** @param {Record<string, Function>} handlers */
  unsubscribe(handlers) {
    return stages.map((stage) => !handlers[stage] || this[stage].unsubscribe(handlers[stage])).every(Boolean);
  }

  /** @param {Function} action @param {Context} context @param {unknown} [self] @param {unknown[]} args */
  traceSync(action, context = {}, self, ...args) {
    if (!this.hasSubscribers) return action.apply(self, args);
    return trace(this, context, () => {
      context.result = action.apply(self, args);
      return context.result;
    });
  }

  /** @param {Function} action @param {Context} context @param {unknown} [self] @param {unknown[]} args */
  tracePromise(action, context = {}, self, ...args) {
    if (!this.hasSubscribers) return action.apply(self, args);
    const settled = () => {
      this.asyncStart.publish(context);
      this.asyncEnd.publish(context);
    };
    return trace(this, context, () => Promise.resolve(action.apply(self, args)).then((result) => {
      context.result = result;
      settled();
      return result;
    }, (error) => {
      fail(this, context, error);
      settled();
      return Promise.reject(error);
    }));
  }

  /** @param {Function} action @param {Context} context @param {unknown} [self] @param {any[]} args */
  traceCallback(action, position = -1, context = {}, self, ...args) {
    if (!this.hasSubscribers) return action.apply(self, args);
    const callback = args.at(position);
    checkType(callback, 'callback', 'function');
    const tracing = this;
    /** @this {unknown} @param {unknown[]} results */
    function traced(...results) {
      if (results[0]) fail(tracing, context, results[0]);
      else context.result = results[1];
      return tracing.asyncStart.runStores(context, () => {
        try {
          return callback.apply(this, results);
        } finally {
          tracing.asyncEnd.publish(context);
        }
      });
    }
    return trace(this, context, () => action.apply(self, args.with(position, traced)));
  }
}

module.exports = {
  Channel, channel,
  /** @param {Name} name */
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  /** @param {Name} name @param {Function} subscriber */
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  /** @param {Name} name @param {Function} subscriber */
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
  /** @param {string | Record<string, Channel>} source */
  tracingChannel: (source) => new TracingChannel(source),
};
