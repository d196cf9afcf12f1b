import express from 'express';
import { db, orderTwice } from './shop.js';

const app = express();
let lastOrder = Promise.resolve();

app.post('/orders', async (request, response) => {
  // Each order waits for the one before it.
  lastOrder = lastOrder.then(async () => db.write(await db.read() - 1));
  await lastOrder;
  response.status(204).end();
});

await orderTwice(app);
