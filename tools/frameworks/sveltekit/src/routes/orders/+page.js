export async function load({ data, fetch }) {
  const response = await fetch('/api/orders.json');
  return { ...data, orders: await response.json() };
}
