// Writes a page of seeded random layouts, which prints every box. Record it in Chromium as a case in wpt/testdata/layout.
//
//   node tools/random-layouts.mjs COUNT [FIRST_SEED] > page.html
import { random } from './random.mjs';

const [count, firstSeed = 0] = process.argv.slice(2).map(Number);

/** @param {number} seed @returns {string} HTML */
function layout(seed) {
  const { below, pick } = random(seed);
  const px = (most = 120) => `${below(most)}px`;
  const size = () => pick([px, px, px, () => `${10 + below(90)}%`, () => `${1 + below(6)}em`, () => `calc(50% - ${px(30)})`])();
  const sides = (/** @type {() => string} */ value) => Array.from({ length: 1 + below(4) }, value).join(' ');
  const one = (/** @type {string} */ words) => () => pick(words.split(' '));
  const spread = one('flex-start flex-end center space-between space-around space-evenly'), align = one('stretch flex-start flex-end center');
  const track = () => pick([() => `${1 + below(3)}fr`, px, () => '25%', () => 'auto', () => `minmax(${px(60)}, 1fr)`])();
  /** @typedef {Record<string, [number, () => string]>} Table how often, in tenths, each property is given a value */
  /** @type {Table} */
  const anyBox = {
    width: [4, size], height: [4, size], margin: [4, () => sides(() => pick([px(20), px(20), `-${px(8)}`, 'auto', '2%']))], padding: [3, () => sides(() => px(12))],
    border: [2, () => `${px(5)} solid`], 'box-sizing': [3, one('border-box')], 'min-width': [1, px], 'max-width': [1, size], 'min-height': [1, px],
    'max-height': [1, px], overflow: [2, one('hidden auto')], transform: [1, () => pick([`translate(${px(30)}, 10%)`, 'scale(1.5)', 'rotate(90deg)'])],
  };
  /** @type {Record<string, [Table, Table]>} what each kind of container and its items have */
  const kinds = {
    block: [{}, {}],
    flex: [
      { 'flex-direction': [5, one('row column column row-reverse column-reverse')], 'flex-wrap': [3, one('wrap')], 'justify-content': [4, spread], 'align-items': [4, align], 'align-content': [1, spread], gap: [4, () => px(12)] },
      { flex: [5, () => pick(['1', '2', 'none', 'auto', `0 1 ${px()}`, `1 0 ${px()}`])], 'align-self': [1, align], order: [1, one('-1 1')] },
    ],
    grid: [
      { 'grid-template-columns': [9, () => pick([sides(track), sides(track), `repeat(${2 + below(3)}, 1fr)`, 'repeat(auto-fill, minmax(70px, 1fr))'])], gap: [5, () => px(12)], 'grid-auto-rows': [2, px], 'align-items': [2, one('start end center')] },
      { 'grid-column': [1, () => 'span 2'] },
    ],
  };
  /** @type {Table} */
  const insets = { top: [5, size], left: [5, size], right: [4, px], bottom: [4, px] };
  const declare = (/** @type {Table} */ table) => Object.entries(table).filter(([, [often]]) => below(10) < often).map(([name, [, value]]) => `${name}:${value()};`).join('');

  /** @param {number} depth @param {Table} asItem @returns {string} */
  function box(depth, asItem) {
    const kind = depth ? pick(['block', 'block', 'flex', 'flex', 'grid']) : 'block', position = pick(['absolute', 'relative', '', '', '', '', '', '']);
    const style = `display:${kind};${declare(anyBox)}${declare(asItem)}${declare(kinds[kind][0])}${position && `position:${position};${declare(insets)}`}`;
    return `<div style="${style}">${Array.from({ length: depth && 1 + below(3) }, () => box(below(depth), kinds[kind][1])).join('')}</div>`;
  }
  return `<section>${box(3, {})}</section>`;
}

console.log(`<!doctype html>
<style>section { position: absolute; top: 0; left: 0; width: 400px; height: 300px } * { scrollbar-width: none }</style>
${Array.from({ length: count }, (_, i) => layout(firstSeed + i)).join('\n')}
<script>
  for (const section of document.querySelectorAll('section')) {
    const boxes = [...section.querySelectorAll('div')].map((box) => box.getBoundingClientRect());
    console.log(boxes.map((r) => [r.x, r.y, r.width, r.height].map((n) => +n.toFixed(1)).join(' ')).join(', '));
  }
  console.log('done');
</script>`);
