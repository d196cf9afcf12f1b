// Writes a page of seeded random layouts of blocks, flex and grid containers, text and tables, which prints every box.
// Record it in Chromium as a case in wpt/testdata/layout.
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
  const spread = one('flex-start flex-end center space-between space-around space-evenly'), align = one('stretch flex-start flex-end center baseline');
  const track = () => pick([() => `${1 + below(3)}fr`, px, () => '25%', () => 'auto', () => `minmax(${px(60)}, 1fr)`])();
  /** @typedef {Record<string, [number, () => string]>} Table how often, in tenths, each property is given a value */
  /** @type {Table} */
  const anyBox = {
    width: [4, size], height: [4, size], margin: [4, () => sides(() => pick([px(20), px(20), `-${px(8)}`, 'auto', '2%']))], padding: [3, () => sides(() => px(12))],
    border: [2, () => `${px(5)} solid`], 'box-sizing': [3, one('border-box')], 'min-width': [1, px], 'max-width': [1, size], 'min-height': [1, px],
    'max-height': [1, px], overflow: [2, one('hidden auto')], transform: [1, () => pick([`translate(${px(30)}, 10%)`, 'scale(1.5)', 'rotate(90deg)'])],
    'aspect-ratio': [0.5, one('1 2 16/9')], direction: [0.5, one('rtl ltr')],
  };
  /** @type {Record<string, [Table, Table]>} what each kind of container and its items have */
  const kinds = {
    block: [{}, { float: [2, one('left right')], clear: [1, one('left right both')] }],
    flex: [
      { 'flex-direction': [5, one('row column column row-reverse column-reverse')], 'flex-wrap': [3, one('wrap')], 'justify-content': [4, spread], 'align-items': [4, align], 'align-content': [1, spread], gap: [4, () => px(12)] },
      { flex: [5, () => pick(['1', '2', 'none', 'auto', `0 1 ${px()}`, `1 0 ${px()}`])], 'align-self': [1, align], order: [1, one('-1 1')] },
    ],
    grid: [
      { 'grid-template-columns': [9, () => pick([sides(track), sides(track), `repeat(${2 + below(3)}, 1fr)`, 'repeat(auto-fill, minmax(70px, 1fr))'])], gap: [5, () => px(12)], 'grid-auto-rows': [2, px], 'align-items': [2, one('start end center')] },
      { 'grid-column': [2, () => pick(['span 2', '1 / -1', '2'])], 'grid-row': [1, () => pick(['span 2', '1', '2'])], 'justify-self': [1, one('start end center')] },
    ],
  };
  /** @type {Table} */
  const insets = { top: [5, size], left: [5, size], right: [4, px], bottom: [4, px] };
  const declare = (/** @type {Table} */ table) => Object.entries(table).filter(([, [often]]) => below(100) < 10 * often).map(([name, [, value]]) => `${name}:${value()};`).join('');

  /** @type {Table} */
  const lettering = {
    'font-size': [3, () => `${10 + below(16)}px`], 'font-family': [3, one('serif sans-serif monospace system-ui')], 'font-weight': [1, one('bold')],
    'font-style': [0.5, one('italic')], 'line-height': [3, () => pick(['1', '1.5', '1.43', '20px'])], 'letter-spacing': [0.5, one('1px 0.02em')],
    'white-space': [1, one('nowrap pre-wrap pre-line pre')], 'text-transform': [0.5, one('uppercase lowercase')],
  };
  /** @type {Table} */
  const paragraph = {
    'text-align': [3, one('center right justify')], 'text-indent': [0.5, () => px(30)], 'overflow-wrap': [1, one('break-word anywhere')],
    'word-break': [0.3, one('break-all')],
  };
  /** @type {Table} */
  const inline = {
    'vertical-align': [2, one('middle top bottom sub super text-top 3px')], padding: [2, () => sides(() => px(6))], margin: [2, () => sides(() => px(6))],
    border: [1, () => `${px(3)} solid`],
  };
  const word = one('a of the Tokyo loop frame, event task. render microtask well-known 1,024 (queue) AVATAR office https://example.com/a?b=c café\n');
  const several = (/** @type {number} */ most, /** @type {() => string} */ part, between = '') => Array.from({ length: 1 + below(most) }, part).join(between);
  const words = () => several(9, word, ' ');

  /** @param {number} depth @returns {string} */
  function phrase(depth) {
    const span = () => `<span style="${declare(lettering)}${declare(inline)}">${several(2, () => phrase(depth - 1), ' ')}</span>`;
    const atomic = () => `<span style="display:inline-block;${declare(inline)}${declare({ width: [5, px], height: [3, () => px(40)] })}">${below(2) ? word() : ''}</span>`;
    const image = () => `<canvas width="${1 + below(40)}" height="${1 + below(40)}" style="${declare(inline)}"></canvas>`;
    return pick(depth ? [words, words, words, span, span, atomic, image, () => '<br>'] : [words])();
  }
  const text = () => several(4, () => phrase(2), ' ');

  function table() {
    const columns = 1 + below(4), width = () => pick([px, px, () => `${10 + below(50)}%`])();
    const own = { width: [5, () => pick(['100%', px(400)])], 'table-layout': [2, one('fixed')], 'border-collapse': [4, one('collapse')], 'border-spacing': [2, () => px(6)], border: anyBox.border, height: [1, px] };
    const cell = { width: [2, width], height: [1, () => px(50)], padding: anyBox.padding, border: [3, () => `${px(4)} solid`], 'vertical-align': [2, one('top bottom baseline')] };
    const span = () => pick([' colspan="2"', ' rowspan="2"', ...Array(10).fill('')]);
    const row = () => `<tr>${Array.from({ length: columns }, () => `<td${span()} style="${declare(/** @type {Table} */ (cell))}">${pick([word, word, words, () => phrase(1)])()}</td>`).join('')}</tr>`;
    return `<table style="${declare(/** @type {Table} */ (own))}">${below(6) ? '' : `<caption>${words()}</caption>`}${several(3, row)}</table>`;
  }

  /** @param {number} depth @param {Table} asItem @returns {string} */
  function box(depth, asItem) {
    const kind = depth ? pick(['block', 'block', 'flex', 'flex', 'grid']) : 'block', position = pick(['absolute', 'relative', '', '', '', '', '', '']);
    const style = `display:${kind};${declare(anyBox)}${declare(asItem)}${declare(kinds[kind][0])}${position && `position:${position};${declare(insets)}`}`;
    if (depth) return `<div style="${style}">${several(3, () => box(below(depth), kinds[kind][1]))}</div>`;
    return `<div style="${style}${declare(lettering)}${declare(paragraph)}">${pick([text, text, table, () => ''])()}</div>`;
  }
  return `<section>${box(3, {})}</section>`;
}

console.log(`<!doctype html>
<meta charset="utf-8">
<style>section { position: absolute; top: 0; left: 0; width: 400px; height: 300px } * { scrollbar-width: none }</style>
${Array.from({ length: count }, (_, i) => layout(firstSeed + i)).join('\n')}
<script>
  for (const section of document.querySelectorAll('section')) {
    const boxes = [...section.querySelectorAll('*')].map((box) => box.getBoundingClientRect());
    console.log(boxes.map((r) => [r.x, r.y, r.width, r.height].map((n) => +n.toFixed(1)).join(' ')).join(', '));
  }
  console.log('done');
</script>`);
