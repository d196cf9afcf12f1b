// The part of WPT's testdriver that gives trusted input. The runner reads this script's console lines.
(() => {
  const { debug } = console, { stringify } = JSON;
  const page = top ?? window;
  const loaded = new Promise((resolve) => page.document.readyState === 'complete' ? resolve() : page.addEventListener('pageshow', resolve));

  /** WebDriver's code points for the keys that have names. @type {Record<string, string>} */
  const keys = {
    '\uE003': 'Backspace', '\uE004': 'Tab', '\uE006': 'Enter', '\uE007': 'Enter', '\uE008': 'Shift', '\uE009': 'Control',
    '\uE00A': 'Alt', '\uE00C': 'Escape', '\uE00D': 'Space', ' ': 'Space', '\uE00E': 'PageUp', '\uE00F': 'PageDown',
    '\uE010': 'End', '\uE011': 'Home', '\uE012': 'ArrowLeft', '\uE013': 'ArrowUp', '\uE014': 'ArrowRight',
    '\uE015': 'ArrowDown', '\uE016': 'Insert', '\uE017': 'Delete', '\uE03D': 'Meta', '\uE050': 'Shift', '\n': 'Enter', '\t': 'Tab',
  };
  const modifiers = ['Shift', 'Control', 'Alt', 'Meta'];
  const doubleClickInterval = 500;

  /** @param {Element} element @returns {string} a selector for it alone, through shadow roots and frames */
  function pathTo(element) {
    const parent = /** @type {Element | ShadowRoot | Document} */ (element.parentNode);
    const child = `:nth-child(${[...parent.children].indexOf(element) + 1})`;
    if (element.parentElement) return `${pathTo(element.parentElement)} > ${child}`;
    if (parent !== element.ownerDocument) return `${pathTo(/** @type {ShadowRoot} */ (parent).host)} >> :host(:scope) > ${child}`;
    const frame = element.ownerDocument.defaultView?.frameElement;
    return frame ? `${pathTo(frame)} >> :root` : ':root';
  }

  /** @typedef {{line?: string, motion?: object, pause?: number}} Action */

  /** @type {Promise<unknown>} */
  let last = loaded;

  /** @param {() => Action[]} actions @returns {Promise<void>} */
  function perform(actions) {
    const done = last.then(() => new Promise((resolve, reject) => {
      page.addEventListener('testdriver-done', () => resolve(), { once: true });
      page.addEventListener('testdriver-failed', () => reject(new Error('the input is not valid')), { once: true });
      debug(stringify({ input: actions() }));
    }));
    last = done.catch(() => {});
    return done;
  }

  /** @param {Set<string>} held @param {string} character @returns {Action[]} a modifier is only held, for the keys after it */
  function press(held, character) {
    const key = keys[character] ?? character;
    if (character === '\uE000') held.clear();
    else if (modifiers.includes(key)) held.add(key);
    else return [{ line: `press ${[...held, key].join('+')}` }];
    return [];
  }

  /** @typedef {{origin?: Element | string}} Origin */

  /** A sequence of WebDriver's actions, as far as the input of a page can express them. */
  class Actions {
    ButtonType = { LEFT: 0, MIDDLE: 1, RIGHT: 2, BACK: 3, FORWARD: 4 };
    /** @type {(() => Action[])[]} */
    #steps = [];
    /** @type {Set<string>} */
    #held = new Set();
    #clicks = 0;

    /** @param {() => Action[]} step */
    #then(step) {
      this.#steps.push(step);
      return this;
    }

    /** @param {number} x @param {number} y @param {Origin} [options] */
    pointerMove(x, y, { origin = 'viewport' } = {}) {
      this.#clicks = 0;
      return this.#then(() => [{ motion: { type: 'pointerMove', by: [x, y], origin: typeof origin === 'string' ? origin : pathTo(origin) } }]);
    }

    /** @param {{button?: number}} [options] */
    pointerDown({ button = 0 } = {}) {
      const clicks = ++this.#clicks;
      return this.#then(() => [{ motion: { type: 'pointerDown', button, clicks } }]);
    }

    pointerUp() { return this.#then(() => [{ motion: { type: 'pointerUp' } }]); }

    /** @param {number} x @param {number} y @param {number} dx @param {number} dy @param {Origin} [options] */
    scroll(x, y, dx, dy, options = {}) {
      return this.pointerMove(x, y, options).#then(() => [{ motion: { type: 'scroll', by: [dx, dy] } }]);
    }

    /** @param {number} [duration] in milliseconds */
    pause(duration = 0) {
      if (duration >= doubleClickInterval) this.#clicks = 0;
      return this.#then(() => [{ pause: Math.min(Math.round(duration), 60_000) }]);
    }

    /** @param {number} [duration] */
    addTick(duration) { return this.pause(duration); }

    /** @param {string} key */
    keyDown(key) { return this.#then(() => press(this.#held, key)); }

    /** @param {string} key */
    keyUp(key) { return this.#then(() => (this.#held.delete(keys[key]), [])); }

    /** @param {string} _name @param {string} [type] */
    addPointer(_name, type = 'mouse') {
      if (type !== 'mouse') throw new Error('only a mouse is modelled');
      return this;
    }

    send() { return perform(() => this.#steps.flatMap((step) => step())); }
  }
  // There is one device of each kind.
  for (const name of ['setContext', 'setPointer', 'addKeyboard', 'setKeyboard', 'addWheel', 'setWheel']) {
    Object.assign(Actions.prototype, { [name]() { return this; } });
  }

  // Some tests call these with new, so they are not methods.
  /** @param {Element} element */
  function click(element) { return perform(() => [{ line: `click ${pathTo(element)}` }]); }

  /** @param {HTMLElement} element @param {string} text */
  function sendKeys(element, text) {
    const held = new Set();
    return perform(() => (element.focus(), [...text].flatMap((character) => press(held, character))));
  }

  /** @param {string} _intent @param {() => unknown} [action] @param {Window} [context] */
  async function bless(_intent, action, context = window) {
    await loaded;
    const button = context.document.body.appendChild(context.document.createElement('button'));
    await click(button);
    button.remove();
    return action?.();
  }

  window.test_driver = { Actions, click, send_keys: sendKeys, bless, set_test_context() {} };
})();
