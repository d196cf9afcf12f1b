// Logs each event with its window, its target, the active element, and + if the document has the focus.
const me = window.name || 'top';

/** @param {EventTarget | null | undefined} target */
function nameOf(target) {
  return target instanceof Element ? target.id || target.nodeName : target ? 'window' : 'nothing';
}

const focusState = () => nameOf(document.activeElement) + (document.hasFocus() ? '+' : '-');

/** @param {string} selector */
const innermost = (selector) => nameOf([...document.querySelectorAll(selector)].pop());

const types = 'focus blur focusin focusout change keydown click mouseover mouseout mousedown';
for (const type of types.split(' ')) {
  addEventListener(type, (event) => {
    const related = /** @type {FocusEvent} */ (event).relatedTarget;
    const state = type.startsWith('mouse') ? `${innermost(':hover')} ${innermost(':active')}` : focusState();
    console.log(me, type, nameOf(event.target) + (related ? `/${nameOf(related)}` : ''), state);
  }, true);
}

addEventListener('message', ({ data }) => {
  if (data !== 'report') return (0, eval)(data);
  console.log(me, 'has', focusState(), innermost(':focus'));
  for (let i = 0; i < frames.length; i++) frames[i].postMessage(data, '*');
});
