// A report is built in one go, so the heartbeat has to wait for it.
const orders = Array.from({ length: 4000 }, (_, id) => ({ id, customer: id % 2500 }));

function firstOrders() {
  return orders.filter((order) => orders.find((other) => other.customer === order.customer) === order);
}

const heartbeat = setInterval(() => {}, 10);
setTimeout(() => console.log(firstOrders().length, 'customers'), 50);
setTimeout(() => clearInterval(heartbeat), 300);
