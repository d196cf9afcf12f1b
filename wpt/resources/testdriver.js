// The part of WPT's testdriver that gives trusted clicks and keys. The runner reads this script's console lines.
(() => {
  const { debug } = console, { stringify } = JSON;
  const loaded = new Promise((resolve) => document.readyState === 'complete' ? resolve() : addEventListener('pageshow', resolve));

  /** WebDriver's code points for the keys that have names. @type {Record<string, string>} */
  const keys = {
    '\uE003': 'Backspace', '\uE004': 'Tab', '\uE006': 'Enter', '\uE007': 'Enter', '\uE008': 'Shift', '\uE009': 'Control',
    '\uE00A': 'Alt', '\uE00C': 'Escape', '\uE00D': 'Space', ' ': 'Space', '\uE010': 'End', '\uE011': 'Home', '\uE012': 'ArrowLeft',
    '\uE013': 'ArrowUp', '\uE014': 'ArrowRight', '\uE015': 'ArrowDown', '\uE017': 'Delete',
  };

  /** @param {Element} element @returns {string} a selector for it alone */
  function pathTo(element) {
    const parent = element.parentElement;
    return parent ? `${pathTo(parent)} > :nth-child(${[...parent.children].indexOf(element) + 1})` : ':root';
  }

  /** @type {Promise<unknown>} */
  let last = loaded;

  /** @param {() => string[]} actions @returns {Promise<void>} */
  function perform(actions) {
    const done = last.then(() => new Promise((resolve, reject) => {
      addEventListener('testdriver-done', () => resolve(), { once: true });
      addEventListener('testdriver-failed', () => reject(new Error('the input is not valid')), { once: true });
      debug(stringify({ input: actions() }));
    }));
    last = done.catch(() => {});
    return done;
  }

  window.test_driver = {
    /** @param {Element} element */
    click: (element) => perform(() => [`click ${pathTo(element)}`]),

    /** @param {HTMLElement} element @param {string} text */
    send_keys: (element, text) => perform(() => (element.focus(), [...text].map((key) => `press ${keys[key] ?? key}`))),

    /** @param {string} _intent @param {() => unknown} [action] */
    async bless(_intent, action) {
      const button = document.body.appendChild(document.createElement('button'));
      await this.click(button);
      button.remove();
      return action?.();
    },
  };
})();
