const money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const list = document.getElementById('products');
const filter = document.getElementById('filter');

function row({ name, price }) {
  const item = document.createElement('li');
  item.textContent = `${name}: ${money.format(price)}`;
  return item;
}

const { names, sizes } = await (await fetch('/api/catalogue')).json();
const products = names.flatMap((name, i) => sizes.map((size) => ({ name: `${name}, ${size} g`, price: size / (40 + i) })));

function render() {
  list.replaceChildren(...products.filter(({ name }) => name.includes(filter.value)).map(row));
}

filter.addEventListener('input', render);
document.getElementById('sort').addEventListener('click', () => {
  products.sort((a, b) => a.price - b.price);
  render();
});
render();
