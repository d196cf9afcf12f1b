// Plays loopsim's input in a Puppeteer page, for the recorders. Selectors are CSS, joined by ">>" for a shadow tree.
import { setTimeout as sleep } from 'node:timers/promises';

const FRAME = 1000 / 60;
const KEY_INTERVAL = 80;
const MOVES = 10;

export const milliseconds = (time) => parseFloat(time) * (time.endsWith('ms') ? 1 : 1000);
export const unquote = (text) => (text.startsWith('"') ? JSON.parse(text) : text);

/** Reads a line of input. */
function parse(line) {
  const [, plus, time, verb, rest = ''] = /^(\+?)(\S+) (\w+)(?: (.*))?$/.exec(line);
  const action = { relative: Boolean(plus), at: milliseconds(time), verb };
  if (['press', 'resize', 'mark'].includes(verb)) return { ...action, text: rest };
  if (['type', 'fill', 'paste', 'select'].includes(verb)) {
    const [, selector, text] = /^("[^"]*"|\S+(?: >> \S+)*) (.*)$/.exec(rest);
    return { ...action, selector: unquote(selector), text: unquote(text) };
  }
  const [, selector, onto, x = 0, y = 0] = /^(.*?)(?: onto (.*)|(?:(?:^| )(-?\d+))??(?:^| )(-?\d+))?$/.exec(rest);
  return { ...action, selector: unquote(selector), onto, x: Number(x), y: Number(y) };
}

const find = (tab, selector) => tab.waitForSelector(selector.replaceAll(' >> ', ' >>> '), { timeout: 5000 });

/** Runs in the page. Returns the centre of an element, which it scrolls into view if need be. */
function centre(element) {
  element.scrollIntoViewIfNeeded();
  const box = [...element.getClientRects()].find(({ width, height }) => width && height);
  const middle = (low, high, limit) => (Math.max(low, 0) + Math.min(high, limit)) / 2;
  return { x: middle(box.left, box.right, innerWidth), y: middle(box.top, box.bottom, innerHeight) };
}

/** Runs in the page. A field that gets the focus has its caret after its text. */
function focus(element) {
  if (element.getRootNode().activeElement === element) return;
  element.focus();
  if (element.selectionStart !== null) element.setSelectionRange?.(element.value.length, element.value.length);
}

async function press(tab, chord) {
  const keys = chord.split(/\+(?=.)/);
  await Promise.all([...keys.map((key) => tab.keyboard.down(key)), ...keys.reverse().map((k) => tab.keyboard.up(k))]);
}

async function glide(move, from, to) {
  for (let i = 1; i <= MOVES; i++) {
    const along = (axis) => from[axis] + ((to[axis] - from[axis]) * i) / MOVES;
    await Promise.all([move(along('x'), along('y')), sleep(FRAME)]);
  }
}

/** Does what no user does, such as finding the element, and returns a function that does the rest. */
async function aim(tab, { verb, selector, onto, text, x, y }) {
  const { mouse, keyboard, touchscreen } = tab;
  const element = selector && await find(tab, selector);
  const isPointed = ['click', 'dblclick', 'move', 'drag', 'tap', 'swipe', 'scroll'].includes(verb);
  const from = element && isPointed ? await element.evaluate(centre) : { x: 1, y: 1 };
  const to = onto ? await (await find(tab, onto)).evaluate(centre) : { x: from.x + x, y: from.y + y };
  if (['type', 'fill', 'paste'].includes(verb)) await element.evaluate(focus);
  if (verb === 'fill') await element.evaluate((field) => field.select());
  if (verb === 'paste') await tab.evaluate((data) => navigator.clipboard.writeText(data), text);
  return {
    wait() {},
    mark() {},
    click: () => mouse.click(from.x, from.y),
    dblclick: () => mouse.click(from.x, from.y, { count: 2 }),
    move: () => mouse.move(from.x, from.y),
    tap: () => touchscreen.tap(from.x, from.y),
    press: () => press(tab, text),
    paste: () => press(tab, 'Control+v'),
    fill: () => keyboard.sendCharacter(text),
    select: async () => element.select(await element.evaluate((list, wanted) =>
      [...list.options].find((option) => [option.value, option.label].includes(wanted)).value, text)),
    async type() {
      for (const [i, key] of [...text].entries()) {
        await Promise.all([keyboard.type(key), sleep(i < text.length - 1 ? KEY_INTERVAL : 0)]);
      }
    },
    async scroll() {
      if (element) await mouse.move(from.x, from.y);
      await mouse.wheel({ deltaX: x, deltaY: y });
    },
    async drag() {
      await mouse.move(from.x, from.y);
      await mouse.down();
      await glide((...at) => mouse.move(...at), from, to);
      await mouse.up();
    },
    async swipe() {
      await touchscreen.touchStart(from.x, from.y);
      await glide((...at) => touchscreen.touchMove(...at), from, to);
      await sleep(200);
      await touchscreen.touchEnd();
    },
  }[verb];
}

/** Plays lines of input on a loaded page. `note` hears "aim" before an element is looked for, and then "act". */
export async function play(tab, lines, note = async () => {}) {
  const start = performance.now();
  for (const action of lines.map(parse)) {
    await sleep(Math.max(0, action.relative ? action.at : start + action.at - performance.now()));
    await note('aim');
    const act = await aim(tab, action);
    await note('act');
    await act();
  }
}
