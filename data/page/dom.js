// What every section is built from: elements, numbers, long lists, filters and commands to copy.

/** @typedef {Node | string | false | 0 | undefined} Child What is falsy is left out. */

const ROWS_AT_A_TIME = 100;
const LONGEST_OPEN_COMMAND = 400;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const valueOf = (id) => /** @type {HTMLInputElement} */ (byId(id)).value;
/** @param {number} count */
export const number = (count) => count.toLocaleString('en');
/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
/** @param {{tokens: number}[]} items */
export const sumTokens = (items) => items.reduce((total, item) => total + item.tokens, 0);
/** @param {number} part @param {number} whole */
export const percent = (part, whole) => `${whole && (100 * part) / whole}%`;
/** @param {string} text */
export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (text.endsWith('.') ? '' : '.');

/** @param {HTMLElement} parent @param {...Child} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
  return parent;
}

/** @param {string} tag @param {string} classes @param {...Child} children */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  return fill(made, ...children);
}

/** @param {string} scope @param {string} classes @param {...Child} children */
export function headerCell(scope, classes, ...children) {
  const cell = element('th', classes, ...children);
  cell.setAttribute('scope', scope);
  return cell;
}

/** A word in the colour that the style sheet gives to `tone`. @param {string} tone */
export const badge = (tone, text = tone) => element('span', `badge ${tone}`, text);

/** @param {string} classes @param {number} part @param {number} whole */
export function bar(classes, part, whole) {
  const made = element('span', `bar ${classes}`);
  made.style.width = percent(part, whole);
  return made;
}

/**
 * Puts the first rows in `list`, and returns a button that adds more and moves the focus to them.
 * @template T
 * @param {HTMLElement} list @param {T[]} items @param {(item: T, index: number) => HTMLElement} draw @param {number} first
 */
export function paged(list, items, draw, first) {
  const more = element('button', 'more');
  let shown = 0;
  const add = (/** @type {number} */ count) => {
    const rows = items.slice(shown, shown + count).map((item, index) => draw(item, shown + index));
    list.append(...rows);
    shown += rows.length;
    const left = items.length - shown;
    more.hidden = !left;
    more.textContent = left > ROWS_AT_A_TIME ? `Show more (${number(left)} left)` : `Show ${left} more`;
    more.dataset.left = number(left);
    return rows[0];
  };
  more.onclick = () => {
    const row = add(ROWS_AT_A_TIME);
    row.tabIndex = -1;
    row.focus();
  };
  list.replaceChildren();
  add(items.length <= first + 2 ? items.length : first);
  return more;
}

/**
 * @template T
 * @param {string} classes @param {T[]} items @param {(item: T) => HTMLElement} draw @param {number} first
 */
export function pagedList(classes, items, draw, first) {
  const list = element('ul', classes);
  return element('div', 'paged', list, paged(list, items, draw, first));
}

/** @param {string} id @param {string[]} values */
export function addOptions(id, values) {
  byId(id).append(...[...new Set(values)].map((value) => new Option(value)));
}

/** @param {string} id @param {string[]} values */
export const isChosen = (id, values) => !valueOf(id) || values.includes(valueOf(id));

/** A finding puts names in quotes and its id in brackets, and a reader may paste those. @param {string} id */
export const searchWords = (id) => valueOf(id).toLowerCase().split(/[\s'"[\]]+/).filter(Boolean);

/** @param {string} text @param {string[]} words */
export function hasWords(text, words) {
  const lower = text.toLowerCase();
  return words.every((word) => lower.includes(word));
}

/** @param {string} text */
export function copyable(text) {
  const code = element('code', '', text);
  const button = element('button', '', 'Copy');
  button.ariaLive = 'polite';
  button.onclick = async () => {
    // A page that is not served securely has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    if (!isCopied) getSelection()?.selectAllChildren(code);
    button.textContent = isCopied ? 'Copied' : 'Selected';
  };
  button.onblur = () => (button.textContent = 'Copy');
  const command = element('div', 'command', code, button);
  if (text.length <= LONGEST_OPEN_COMMAND) return command;
  return element('details', 'aside', element('summary', '', `A command of ${number(text.length)} characters`), command);
}
