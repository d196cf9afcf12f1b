import express from 'express';
import { db, orderTwice } from './shop.js';

const app = express();

app.post('/orders', async (request, response) => {
  const stock = await db.read();
  await db.write(stock - 1);
  response.status(204).end();
});

await orderTwice(app);
