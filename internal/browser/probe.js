// Runs in each window of the browser before its own scripts, and does there what the protocol has no command for.
(() => {
  const { stringify } = JSON;
  const { requestAnimationFrame, requestIdleCallback, setTimeout, getComputedStyle, Promise } = window;
  const now = performance.now.bind(performance);

  /** @type {WeakMap<Element, ShadowRoot>} Closed roots cannot be reached from their hosts. */
  const shadowRoots = new WeakMap();
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, args) {
      const root = Reflect.apply(attach, host, args);
      shadowRoots.set(host, root);
      return root;
    },
  });

  /** @type {PerformanceEntry[]} */
  let events = [];
  const observer = new PerformanceObserver((list) => events.push(...list.getEntries()));
  observer.observe(/** @type {PerformanceObserverInit} */ ({ type: 'event', durationThreshold: 16 }));

  /** @type {Node[]} Those of the last snapshot, in its order. */
  let nodes = [];

  // A form's controls hide its own properties, so these are read through their getters.
  const getter = (type, name) => Function.prototype.call.bind(Object.getOwnPropertyDescriptor(type.prototype, name).get);
  const typeOf = getter(Node, 'nodeType');
  const childrenOf = getter(Node, 'childNodes');
  const nameOf = getter(Element, 'localName');
  const attributesOf = getter(Element, 'attributes');

  /**
   * @param {any} element
   * @param {{styles: boolean, states: string[]}} wanted
   */
  function describe(element, wanted) {
    const name = nameOf(element);
    const record = { name, namespace: element.namespaceURI, attrs: [] };
    for (const attr of attributesOf(element)) record.attrs.push({ name: attr.name, value: attr.value });
    if (element instanceof HTMLInputElement) Object.assign(record, { value: element.value, checked: element.checked });
    if (element instanceof HTMLTextAreaElement) Object.assign(record, { value: element.value });
    if (element instanceof HTMLOptionElement) Object.assign(record, { checked: element.selected });
    if (wanted.states.length) Object.assign(record, { states: wanted.states.filter((s) => element.matches(`:${s}`)) });
    if (wanted.styles) {
      const { display, visibility } = getComputedStyle(element);
      const { width, height } = element.getBoundingClientRect();
      const shown = element.checkVisibility({ visibilityProperty: true });
      Object.assign(record, { display, visibility, shown, hasArea: width > 0 && height > 0 });
    }
    return record;
  }

  const SET_TYPES = ['date', 'time', 'datetime-local', 'month', 'week', 'range', 'color'];
  const announce = (control) => {
    control.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    control.dispatchEvent(new Event('change', { bubbles: true }));
  };
  const controlOf = (element) => (element instanceof HTMLLabelElement && element.control) || element;

  // Those that act on an element return why no user could, or nothing.
  const probe = {
    /** Lists the nodes of a document, each after its parent. A flat list has no limit of depth. */
    snapshot(root, wanted) {
      wanted.states = wanted.states.filter((state) => CSS.supports(`selector(:${state})`));
      nodes = [root];
      const records = [{ name: '#document', url: root.URL }];
      const add = (parent, node, record) => {
        nodes.push(node);
        records.push({ parent, ...record });
      };
      for (let i = 0; i < nodes.length; i++) {
        const node = /** @type {any} */ (nodes[i]);
        const shadow = typeOf(node) === 1 && (shadowRoots.get(node) ?? node.shadowRoot);
        if (shadow instanceof ShadowRoot) add(i, shadow, { name: '#shadow-root' });
        for (const child of childrenOf(node instanceof HTMLTemplateElement ? node.content : node)) {
          const type = typeOf(child);
          if (type === 1) add(i, child, describe(child, wanted));
          if (type === 3 || type === 4) add(i, child, { name: '#text', text: child.data });
          if (type === 8) add(i, child, { name: '#comment', text: child.data });
        }
      }
      // Some libraries give arrays a toJSON of their own.
      return stringify(records, function (key) { return this[key]; });
    },

    node: (_, index) => nodes[index],

    serializeStyles(_, texts) {
      const { style } = document.createElement('div');
      return texts.map((text) => {
        style.cssText = text;
        return style.cssText.split(/(?<=;) /).sort().join(' ');
      });
    },

    /** Resolves to the page's time, once it has shown a frame and has had nothing to do. */
    idle: () => new Promise((resolve) => {
      const done = () => resolve(now());
      setTimeout(done, document.hidden ? 0 : 1000);
      requestAnimationFrame(() => requestIdleCallback(done));
    }),

    /** Returns the duration of the longest interaction that has begun since a time. */
    slowest(_, since) {
      events.push(...observer.takeRecords());
      events = events.filter((event) => event.startTime >= since && /** @type {any} */ (event).interactionId);
      return events.reduce((longest, event) => Math.max(longest, event.duration), 0);
    },

    obstacle(element, operates) {
      const drawn = element.closest('select') ?? element;
      if (!drawn.checkVisibility() && !drawn.matches('area')) return 'the element is not rendered';
      if (getComputedStyle(drawn).visibility !== 'visible') return 'the element is not visible';
      return operates && element.closest(':disabled:not(fieldset)') ? 'the element is disabled' : '';
    },

    focus(element) {
      if (element.getRootNode().activeElement === element && document.hasFocus()) return '';
      if (typeof element.selectionStart === 'number' && element.getRootNode().activeElement !== element) {
        element.setSelectionRange(element.value.length, element.value.length);
      }
      element.focus();
      return '';
    },

    select(element, text) {
      const list = controlOf(element);
      if (!(list instanceof HTMLSelectElement)) return 'the element is not a select';
      const wanted = [...list.options].find((option) => option.value === text || option.label === text);
      if (!wanted) return `no option has the value or the label ${stringify(text)}`;
      list.selectedIndex = wanted.index;
      announce(list);
      return '';
    },

    /** Sets the value of a control that takes no typing, and reports whether it is one. */
    setValue(element, text) {
      const input = controlOf(element);
      if (!SET_TYPES.includes(input.type)) return false;
      input.focus();
      // React watches the element's own property, and would take this for a change of its own.
      Reflect.set(HTMLInputElement.prototype, 'value', text.trim(), input);
      announce(input);
      return true;
    },

    selectAll(element) {
      const field = controlOf(element);
      if (!field.matches(':read-write')) return 'the element takes no text';
      field.select?.();
      field.focus();
      if (!field.select) getSelection().selectAllChildren(field);
      return '';
    },

    /** Readies a control for a value as Puppeteer's Locator.fill would, and returns the action that is left. */
    prepareChange(control, text) {
      const isField = control.matches('input, textarea');
      const current = isField ? control.value : control.textContent;
      if (control.matches('select')) return { verb: 'select', text };
      if (control.matches('[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]')) {
        return (control.checked || control.ariaChecked === 'true') === Boolean(text) ? {} : { verb: 'click' };
      }
      if (current === text) return {};
      const isTyped = control.matches(':read-write') && !SET_TYPES.includes(control.type);
      if (!isTyped || [...text].length >= 100 || (!isField && !text)) return { verb: 'fill', text };
      const continues = text.startsWith(current);
      if (!isField) {
        control.focus();
        getSelection().selectAllChildren(control);
        if (continues) getSelection().collapseToEnd();
      } else if (!continues) {
        control.value = '';
      } else if (control.selectionStart !== null) {
        control.setSelectionRange(current.length, current.length);
      }
      const missing = continues ? text.slice(current.length) : text;
      return missing ? { verb: 'type', text: missing } : {};
    },

    scrollTo(element, [left, top]) {
      (element === document.documentElement ? window : element).scrollTo({ left, top, behavior: 'instant' });
    },

    copy: (_, text) => navigator.clipboard.writeText(text),
  };
  Object.defineProperty(window, Symbol.for('loopsim'), { value: probe });
})();
