// Array.fromAsync is in JavaScript because its awaits are what a script can observe.
// It takes all that it needs as arguments, since a page may have replaced any global.
//
// https://tc39.es/proposal-array-from-async/#sec-array.fromAsync

/**
 * @param {symbol} asyncIterator
 * @param {symbol} iterator
 * @param {(method: any, self: any, ...args: any[]) => any} call
 * @param {(value: any) => void} checkCallable
 * @param {(C: any, length?: number) => any} create makes the result
 * @param {(object: any, index: number, value: any) => void} define is CreateDataPropertyOrThrow
 * @param {(value: any) => number} toLength
 */
(asyncIterator, iterator, call, checkCallable, create, define, toLength) =>
  /**
   * @param {any} C
   * @param {any} items
   * @param {any} map
   * @param {any} self
   */
  async (C, items, map, self) => {
    'use strict';
    if (map !== undefined) checkCallable(map);
    let symbol = asyncIterator;
    let method = items[symbol];
    if (method === undefined || method === null) {
      symbol = iterator;
      method = items[symbol];
    }
    let result;
    let index = 0;
    if (method === undefined || method === null) {
      const length = toLength(items.length);
      result = create(C, length);
      for (; index < length; index++) {
        const item = await items[index];
        define(result, index, map === undefined ? item : await call(map, self, item, index));
      }
    } else {
      checkCallable(method);
      const opened = call(method, items);
      result = create(C);
      /** @type {any} */
      const iterable = { __proto__: null, [symbol]: () => opened };
      for await (const item of iterable) {
        define(result, index, map === undefined ? item : await call(map, self, item, index));
        index++;
      }
    }
    result.length = index;
    return result;
  };
