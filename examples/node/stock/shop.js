// What both servers share: a database whose calls take time, and two customers.
import assert from 'node:assert';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

let stock = 10;

export const db = {
  read: () => sleep(2, stock),
  async write(value) {
    await sleep(2);
    stock = value;
  },
};

/** Places an order, and another 20 ms later. */
export async function orderTwice(app) {
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const order = () => fetch(`http://127.0.0.1:${server.address().port}/orders`, { method: 'POST' });
  await Promise.all([order(), sleep(20).then(order)]);
  server.close();
  console.log(`${stock} left`);
  assert.ok(stock === 8, 'an order was lost');
}
