// The grid of items by agent. A row opens to each agent's reason.
import { addOptions, byId, element, fill, hasWords, headerCell, isChosen, number, paged, searchWords } from './dom.js';
import { report } from './report.js';
/** @import {Cell, Item} from './report.js' */

const ABSENT = '–';
/** @type {Record<string, string>} */
const STATES = {
  loaded: 'Offered to the model at the start.',
  'loaded*': 'Loaded, with a remark, such as that its text is cut.',
  hidden: 'It can be called, but is not offered at the start.',
  untrusted: 'It loads once you trust the folder.',
  shadowed: 'Another copy took its name or its place.',
  rejected: 'The agent reads the file and refuses it.',
  disabled: 'It is switched off, or its plugin is.',
  ignored: 'It is misnamed or misplaced, and never read.',
  [ABSENT]: 'The agent does not look there.',
};

/** @param {Cell | null} cell */
function stateOf(cell) {
  if (!cell) return ABSENT;
  return cell.state === 'loaded' && cell.reason ? 'loaded*' : cell.state;
}

/** @param {string} state */
const drawState = (state) => element('span', state === ABSENT ? 'quiet' : `state ${state.replace('*', ' remarked')}`, state);

/** Agents with the same answer share a line. @param {Item} item */
function drawReasons(item) {
  const answers = item.cells.map((cell) => (cell ? [cell.state, cell.reason].filter(Boolean).join('; ') : 'not looked for there'));
  const lines = [...new Set(answers)].map((answer) => {
    const names = report.agents.filter((_, index) => answers[index] === answer).map((agent) => agent.name);
    return element('p', '', element('b', '', `${names.join(', ')}: `), answer);
  });
  const cell = element('td', '', element('div', '', element('p', '', element('code', 'quiet', item.path)), ...lines));
  cell.setAttribute('colspan', String(report.agents.length + 1));
  return element('tr', 'reasons', cell);
}

/** @param {Item} item */
const hasNamesake = (item) => report.items.some((other) => other !== item && other.name === item.name && other.kind === item.kind);

/** @param {Item} item */
function drawItem(item) {
  const kind = element('small', 'quiet', item.kind, hasNamesake(item) && ` in ${item.path}`, item.aliases && `, also called ${item.aliases}`);
  const button = element('button', '', element('span', '', item.name), ' ', kind);
  const row = element('tr', '', headerCell('row', '', button), ...item.cells.map((cell) => element('td', '', drawState(stateOf(cell)))));
  button.ariaExpanded = 'false';
  row.onclick = () => {
    const opens = button.ariaExpanded === 'false';
    button.ariaExpanded = String(opens);
    if (opens) row.after(drawReasons(item));
    else row.nextElementSibling?.remove();
  };
  return row;
}

function drawItems() {
  const words = searchWords('item-search');
  const kept = report.items.filter(
    (item) =>
      isChosen('kind', [item.kind]) &&
      isChosen('state', item.cells.flatMap((cell) => (cell ? [cell.state, stateOf(cell)] : []))) &&
      hasWords(`${item.name} ${item.aliases} ${item.path}`, words),
  );
  byId('item-count').textContent = `${number(kept.length)} of ${number(report.items.length)}`;
  byId('grid').hidden = !kept.length;
  byId('grid').scrollTop = 0;
  fill(byId('more-items'), kept.length ? paged(byId('item-rows'), kept, drawItem, 25) : element('p', 'card empty', 'No item matches.'));
}

export function setUpItems() {
  const used = new Set(report.items.flatMap((item) => item.cells.map(stateOf)));
  const states = Object.keys(STATES).filter((state) => used.has(state));
  byId('item-head').append(...report.agents.map((agent) => headerCell('col', '', agent.name)));
  fill(byId('state-key'), ...states.map((state) => element('div', '', element('dt', '', drawState(state)), element('dd', '', STATES[state]))));
  addOptions('kind', report.items.map((item) => item.kind));
  addOptions('state', states.filter((state) => state !== ABSENT));
  byId('item-tools').oninput = drawItems;
  drawItems();
}
