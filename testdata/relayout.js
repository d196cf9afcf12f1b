// Changes each <section> at random, and after each change compares its boxes with those of a copy, which is laid out afresh.
const pick = (list) => list[Math.floor(Math.random() * list.length)];
const boxes = (section) => [...section.querySelectorAll('div')];
const measure = (section) => boxes(section).map((box) => JSON.stringify([box.getBoundingClientRect(), box.scrollWidth, box.scrollHeight])).join();
const declarations = [
  'width: 30px', 'height: 50%', 'margin: auto', 'color: red', 'opacity: 0.5', 'font-size: 30px', 'overflow: auto', 'top: 7px',
  'transform: none', 'transform: scale(2)', 'transform: translate(90px)', 'scale: 3', 'position: absolute', 'position: relative', 'position: static',
  'display: none', 'display: contents', 'display: inline', 'display: block', 'display: flex', 'display: grid', 'white-space: pre',
];
const changes = [
  (a) => { a.style.cssText += pick(declarations); },
  (a) => { a.style.cssText += pick(declarations); },
  (a, b) => { a.style.cssText = b.style.cssText; },
  (a, b) => a.contains(b) || b.append(a),
  (a, b) => a.before(b.cloneNode()),
  (a) => a.append(pick([' ', 'some text'])),
  (a) => { if (a.lastChild instanceof Text) a.lastChild.data = pick(['', ' ', 'more']); },
  (a) => a.firstChild?.remove(),
  (a) => { (a.shadowRoot ?? a.attachShadow({ mode: 'open' })).innerHTML = `<style>${pick([':host', '::slotted(*)', 'p'])} { ${pick(declarations)} }</style><p><slot></slot></p>`; },
];
let compared = 0;
for (const section of [...document.querySelectorAll('section')].map((s) => document.adoptNode(s))) {
  document.body.append(section);
  for (let round = 0; round < 3 && boxes(section).length; round++, compared++) {
    measure(section);
    const before = section.outerHTML;
    do pick(changes)(pick(boxes(section)), pick(boxes(section))); while (Math.random() < 0.4);
    const changed = measure(section), copy = section.cloneNode(true), copies = boxes(copy);
    boxes(section).forEach((box, i) => { if (box.shadowRoot) copies[i].attachShadow({ mode: 'open' }).innerHTML = box.shadowRoot.innerHTML; });
    document.body.append(copy);
    if (changed !== measure(copy)) throw new Error(`the boxes are stale after a change from\n${before}\nto\n${section.outerHTML}`);
    copy.remove();
  }
  section.remove();
}
console.log(compared > 500);
