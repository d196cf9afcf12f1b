import { useEffect, useState } from 'preact/hooks';

export default function Orders() {
  const [orders, setOrders] = useState([]);
  useEffect(() => void fetch('/api/orders.json').then((response) => response.json()).then(setOrders), []);
  return (
    <main>
      <button id="late" onClick={() => setOrders(orders.filter((order) => order.late))}>Late</button>
      <ul>{orders.map((order) => <li key={order.id}>Order {order.id}</li>)}</ul>
    </main>
  );
}
