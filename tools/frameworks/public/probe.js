// Says what the page shows a second after each click. The click on #late is the last.
addEventListener('click', ({ target }) => setTimeout(() => {
  const text = (selector) => document.querySelector(selector)?.textContent.trim();
  const rows = document.querySelectorAll('li').length;
  console.log(`${location.pathname}: title ${document.title}, heading ${text('h1')}, ${rows} rows, first ${text('li')}`);
  if (target.id === 'late') console.log('done');
}, 1000), true);
