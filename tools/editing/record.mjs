// Presses random keys in editable content in Chromium, and prints what each did, for a test to read.
//
//   node record.mjs SEED COUNT > internal/web/editing/testdata/chromium.txt
//
// Run it from a folder in which puppeteer-core is installed. $CHROMIUM is the browser's path.
import { createRequire } from 'node:module';

const puppeteer = createRequire(process.cwd() + '/')('puppeteer-core');

const contents = [
  '',
  'one two',
  '<p>ab cd</p><p>ef</p>',
  '<div>ab</div><div><br></div><div>c, d.e</div>',
  '<p>a <b>bc</b> d<i>e</i></p><p><b>f</b>g</p>',
  'ab<br>cd<br><br>e',
  '<h1>ab</h1><p>cd</p><h2>e</h2>',
  '<p>a</p><ul><li>bc</li><li>d</li></ul><p>e</p>',
  '<ol><li>a</li><li><br></li><li>b</li></ol>',
  ' <p> a  b </p> <p>c</p> ',
  '<p>some words that wrap over several lines</p><p>end</p>',
  '<p>a<a href="#">bc</a>d</p><blockquote><p>e</p></blockquote>',
  '<ul><li>a<ul><li>b</li></ul></li><li><p>c</p></li></ul>',
  '<p id="i" class="c">ab <span style="color: red">cd</span></p><h2>ef</h2>',
  '<p>a<img width="9" height="9">b<span contenteditable="false">no</span>c</p>',
];
const hosts = [...Array(3).fill('true normal'), 'true pre-wrap', 'true pre-wrap', 'plaintext-only pre-wrap'];
const moves = `ArrowLeft ArrowRight ArrowRight ArrowUp ArrowDown ArrowDown Home End Control+ArrowLeft
  Control+ArrowRight Control+End`.split(/\s+/);
const edits = `x y Space Space Enter Enter Shift+Enter Backspace Backspace Backspace Delete Delete Control+Backspace
  Control+Delete Paste PasteLines Control+b`.split(/\s+/);

let seed = Number(process.argv[2]);

/** @param {string[]} list */
function pick(list) {
  seed = (seed * 48271) % 2147483647;
  return list[seed % list.length];
}

function randomKey() {
  const move = [pick(moves), pick(moves), 'Shift+' + pick(moves)];
  return pick([...move, pick(edits), pick(edits), pick([...edits, 'Control+a'])]);
}

/**
 * Runs in the page. It makes the editor, and a function that describes it.
 * @param {string} host
 * @param {string} content
 */
function setUp(host, content) {
  const [state, space] = host.split(' ');
  const style = `white-space: ${space}; width: 150px; font: 16px Arial`;
  document.body.innerHTML = `<div contenteditable="${state}" style="${style}">${content}</div>`;
  const editor = /** @type {HTMLElement} */ (document.body.firstChild);
  const selection = /** @type {Selection} */ (getSelection());
  /** @type {string[]} */
  const heard = [];
  for (const type of ['beforeinput', 'input']) {
    editor.addEventListener(type, (event) => {
      const e = /** @type {InputEvent} */ (event);
      const ends = e.getTargetRanges().map((r) => `(${r.startOffset},${r.endOffset})`);
      heard.push(`${type}:${e.inputType}${ends}`);
    });
  }
  /** @type {(node: Node, offset: number, pair: string) => string} */
  const marks = (node, offset, pair) =>
    (selection.anchorNode === node && selection.anchorOffset === offset ? pair[0] : '') +
    (selection.focusNode === node && selection.focusOffset === offset ? pair[1] : '');
  /** @type {(node: Node) => string} */
  const inside = (node) => [...node.childNodes].map((c, i) => marks(node, i, '{}') + show(c)).join('') +
    marks(node, node.childNodes.length, '{}');
  /** @type {(node: Node) => string} */
  const show = (node) => {
    if (node instanceof Element) {
      const tag = [node.localName, ...[...node.attributes].map((a) => `${a.name}=${a.value}`)].join(' ');
      return `<${tag}>` + (node.matches('br, img') ? inside(node) : `${inside(node)}</>`);
    }
    const text = node.nodeValue ?? '';
    const marked = [...text].map((c, i) => marks(node, i, '[]') + c).join('') + marks(node, text.length, '[]');
    return `'${marked.replaceAll('\n', '¶').replaceAll('\u00a0', '_')}'`;
  };
  editor.focus();
  Object.assign(window, { describe: () => `${inside(editor)}\t${heard.splice(0).join(' ')}` });
}

const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';
const browser = await puppeteer.launch({ executablePath, args: ['--no-sandbox'] });
const page = await browser.newPage();
await page.setContent('<!doctype html><body>');

/** @param {string} chord */
async function press(chord) {
  const keys = chord.split('+');
  await Promise.all([...keys.map((k) => page.keyboard.down(k)), ...keys.reverse().map((k) => page.keyboard.up(k))]);
}

/** @param {string} text */
async function paste(text) {
  await page.evaluate((data) => {
    document.oncopy = (e) => {
      e.clipboardData?.setData('text/plain', data);
      e.preventDefault();
    };
  }, text);
  await press('Control+c');
  await press('Control+v');
}

for (let i = 0; i < Number(process.argv[3]); i++) {
  const host = pick(hosts);
  const content = pick(contents);
  await page.evaluate(setUp, host, content);
  console.log(`# ${host}\t${content}`);
  for (let step = 0; step < 10; step++) {
    const key = randomKey();
    await (key.startsWith('Paste') ? paste(key === 'Paste' ? 'p q' : 'p\nq') : press(key));
    console.log(`${key}\t${await page.evaluate('describe()')}`);
  }
}
await browser.close();
