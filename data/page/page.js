// Draws the report. Every text in it may be hostile, so it enters the page only as a text node.

/**
 * @typedef {{name: string, part: string, tokens: number, note: string, isCut: boolean}} Charge
 * @typedef {{name: string, total: number, deferred: number, remarks: string[], charges: Charge[]}} Agent
 * @typedef {{state: string, reason: string}} Cell
 * @typedef {{kind: string, name: string, path: string, cells: (Cell | null)[]}} Item
 * @typedef {{text: string, isCommand: boolean}} Fix
 * @typedef {{check: string, severity: string, message: string, agents: string, evidence: string[], fixes: Fix[], ack: string}} Finding
 * @typedef {{name: string, agent: string, tokens: number, uses: number}} Use
 * @typedef {{group: string, isDangerous: boolean, heading: string, effect: string, place: string, approval: string, approvalWords: string, warnings: string[], lines: {text: string, scripts: string}[]}} Grant
 * @typedef {{project: string, subject: string, stopped: string, caveats: string[], agents: Agent[], items: Item[], findings: Finding[], grants: Grant[], granted: string[], period: string | null, usage: Use[]}} Report
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 */

const PAGE_SIZE = 100;
const MOST_TILES = 500;
/** @type {Record<string, string>} */
const PARTS = { skills: 'Skills', instructions: 'Instructions', subagents: 'Subagents', servers: 'MCP servers' };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
const valueOf = (id) => /** @type {HTMLInputElement} */ (byId(id)).value;
/** @param {number} count */
const number = (count) => count.toLocaleString('en');
/** @param {{tokens: number}[]} items */
const sum = (items) => items.reduce((total, item) => total + item.tokens, 0);

/** @param {string} tag @param {string} classes @param {...(Node | string)} children */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/** @type {Report} */
const report = JSON.parse(byId('report').textContent ?? '');

/**
 * A squarified treemap: a row grows while that makes its worst box more square.
 * @template {{tokens: number}} T
 * @param {T[]} items Largest first
 * @param {Box} space
 * @returns {[T, Box][]}
 */
function squarify(items, space) {
  /** @type {[T, Box][]} */
  const placed = [];
  let { x, y, width, height } = space;
  const scale = (width * height) / sum(items);
  for (let start = 0, end = 1; start < items.length; start = end++) {
    const side = Math.min(width, height);
    const thickness = (/** @type {number} */ to) => (sum(items.slice(start, to)) * scale) / side;
    const worst = (/** @type {number} */ to) =>
      Math.max((items[start].tokens * scale) / thickness(to) ** 2, thickness(to) ** 2 / (items[to - 1].tokens * scale));
    while (end < items.length && worst(end + 1) <= worst(end)) end++;
    const across = thickness(end);
    const isColumn = width >= height;
    let along = 0;
    for (const item of items.slice(start, end)) {
      const length = (item.tokens * scale) / across;
      placed.push([item, isColumn ? { x, y: y + along, width: across, height: length } : { x: x + along, y, width: length, height: across }]);
      along += length;
    }
    if (isColumn) [x, width] = [x + across, width - across];
    else [y, height] = [y + across, height - across];
  }
  return placed;
}

/** @param {Agent} agent */
function partsOf(agent) {
  const parts = Object.keys(PARTS).map((part) => {
    const all = agent.charges.filter((charge) => charge.part === part && charge.tokens).sort((a, b) => b.tokens - a.tokens);
    const rest = all.slice(MOST_TILES);
    const charges = all.slice(0, MOST_TILES);
    if (rest.length) charges.push({ name: `${number(rest.length)} smaller ones`, part, tokens: sum(rest), note: '', isCut: false });
    return { part, tokens: sum(all), charges: charges.sort((a, b) => b.tokens - a.tokens) };
  });
  return parts.filter((part) => part.tokens).sort((a, b) => b.tokens - a.tokens);
}

/** @param {Agent} agent @param {Charge} charge @param {Box} box */
function tile(agent, charge, box) {
  const share = ((100 * charge.tokens) / agent.total).toFixed(1);
  const detail = `${charge.name}: ${number(charge.tokens)} tokens, ${share}% of the bill${charge.note && `; ${charge.note}`}`;
  const made = element('button', `tile ${charge.part}${charge.isCut ? ' cut' : ''}`);
  if (box.width > 44 && box.height > 22) made.append(element('b', '', charge.name));
  if (box.width > 44 && box.height > 40) made.append(element('span', '', number(charge.tokens)));
  made.ariaLabel = detail;
  made.tabIndex = -1;
  Object.assign(made.style, { left: `${box.x}px`, top: `${box.y}px`, width: `${box.width}px`, height: `${box.height}px` });
  made.onfocus = made.onpointerenter = () => byId('tile-detail').replaceChildren(detail);
  return made;
}

/** @param {Agent} agent */
function drawBill(agent) {
  const map = byId('treemap');
  const parts = partsOf(agent);
  map.hidden = !parts.length;
  map.classList.toggle('crowded', agent.charges.length > 40);
  const space = { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight };
  const tiles = squarify(parts, space).flatMap(([part, box]) => squarify(part.charges, box).map((placed) => tile(agent, ...placed)));
  map.replaceChildren(...tiles);
  if (tiles.length) tiles[0].tabIndex = 0;
  byId('legend').replaceChildren(...parts.map(({ part, tokens }) => element('li', part, `${PARTS[part]} ${number(tokens)}`)));
  const cut = agent.charges.filter((charge) => charge.isCut).length;
  const remarks = [
    parts.length ? 'Point at a box, or tab to it, for its cost.' : `${agent.name} sends nothing of yours at start.`,
    cut ? `Striped: ${number(cut)} lose some or all of their text.` : '',
    agent.deferred ? `${number(agent.deferred)} more tokens of tool definitions are sent on demand.` : '',
  ];
  byId('tile-detail').replaceChildren(remarks.join(' '));
  byId('bill-remarks').replaceChildren(...agent.remarks.map((remark) => element('p', '', remark)));
}

/** The treemap is one stop for the Tab key. @param {KeyboardEvent} event */
function moveAmongTiles(event) {
  const from = /** @type {HTMLElement} */ (event.target);
  const isForward = ['ArrowRight', 'ArrowDown'].includes(event.key);
  const to = isForward ? from.nextElementSibling : ['ArrowLeft', 'ArrowUp'].includes(event.key) && from.previousElementSibling;
  if (!(to instanceof HTMLElement)) return;
  event.preventDefault();
  [from.tabIndex, to.tabIndex] = [-1, 0];
  to.focus();
}

function setUpBill() {
  const agents = [...report.agents].sort((a, b) => b.total - a.total);
  let chosen = agents[0];
  const buttons = agents.map((agent) => {
    const button = element('button', '', `${agent.name} `, element('b', '', number(agent.total)));
    button.ariaPressed = String(agent === chosen);
    button.onclick = () => {
      for (const other of buttons) other.ariaPressed = String(other === button);
      drawBill((chosen = agent));
    };
    return button;
  });
  byId('agents').append(...buttons);
  byId('treemap').onkeydown = moveAmongTiles;
  new ResizeObserver(() => requestAnimationFrame(() => drawBill(chosen))).observe(byId('agents'));
}

/**
 * Only a page of a long list is in the document at first. Returns the function that sets the list.
 * @template T
 * @param {HTMLElement} parent @param {HTMLElement} more @param {(item: T) => HTMLElement} draw
 */
function pagedList(parent, more, draw) {
  /** @type {T[]} */
  let waiting = [];
  const addPage = () => {
    parent.append(...waiting.splice(0, PAGE_SIZE).map(draw));
    more.hidden = !waiting.length;
    more.textContent = `Show more (${number(waiting.length)} left)`;
  };
  more.onclick = addPage;
  return (/** @type {T[]} */ items) => {
    waiting = [...items];
    parent.replaceChildren();
    addPage();
  };
}

/** @param {string} id @param {string[]} values */
function addOptions(id, values) {
  byId(id).append(...[...new Set(values)].sort().map((value) => new Option(value)));
}

/** Whether the text has every word of a search box. @param {string} id @param {string} text */
function matches(id, text) {
  const lower = text.toLowerCase();
  return valueOf(id).toLowerCase().split(' ').every((word) => lower.includes(word));
}

/** @param {string} text */
function copyable(text) {
  const code = element('code', '', text);
  const button = element('button', '', 'Copy');
  button.onclick = async () => {
    getSelection()?.selectAllChildren(code);
    // A page that is not served securely has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    button.textContent = isCopied ? 'Copied' : 'Selected';
  };
  button.onblur = () => (button.textContent = 'Copy');
  return element('div', 'command', code, button);
}

/** @param {Finding} finding */
function drawFinding(finding) {
  return element(
    'article',
    finding.severity,
    element('h3', '', element('span', 'tone', finding.severity), ` ${finding.check} `, element('span', 'quiet', finding.agents)),
    element('p', '', finding.message),
    ...finding.evidence.map((line) => element('code', '', line)),
    ...finding.fixes.map((fix) => (fix.isCommand ? copyable(fix.text) : element('p', '', element('b', '', 'Fix: '), fix.text))),
    element('details', '', element('summary', '', 'Accept it as it is'), copyable(finding.ack)),
  );
}

function setUpFindings() {
  const show = pagedList(byId('finding-list'), byId('more-findings'), drawFinding);
  addOptions('severity', report.findings.map((finding) => finding.severity));
  addOptions('check', report.findings.map((finding) => finding.check));
  const update = () => {
    const kept = report.findings.filter(
      ({ check, severity, message, agents, evidence }) =>
        ['', severity].includes(valueOf('severity')) &&
        ['', check].includes(valueOf('check')) &&
        matches('finding-search', [check, message, agents, ...evidence].join(' ')),
    );
    byId('finding-count').textContent = report.findings.length ? `${number(kept.length)} of ${number(report.findings.length)}` : 'No findings.';
    show(kept);
  };
  byId('findings').oninput = update;
  update();
}

/** @param {Grant} grant @param {boolean} startsGroup */
function drawGrant(grant, startsGroup) {
  const card = element(
    'div',
    `grant ${grant.isDangerous ? 'error' : 'note'}`,
    element('p', '', element('b', '', grant.heading), `: ${grant.effect}`),
    element('p', 'quiet', grant.place, grant.approvalWords && ' · ', element('span', `tone ${grant.approval}`, grant.approvalWords)),
  );
  for (const { text, scripts } of grant.lines) {
    card.append(element('code', '', text));
    if (scripts) card.append(element('p', 'quiet', `Scripts: ${scripts}`));
  }
  for (const warning of grant.warnings) card.append(element('p', 'tone', warning));
  return startsGroup ? element('div', '', element('h3', '', grant.group), card) : card;
}

function setUpGrants() {
  const draw = (/** @type {number} */ index) => drawGrant(report.grants[index], report.grants[index].group !== report.grants[index - 1]?.group);
  pagedList(byId('grant-list'), byId('more-grants'), draw)([...report.grants.keys()]);
}

function setUpGranted() {
  const draw = (/** @type {string} */ line) => element('li', '', element('code', '', line));
  pagedList(byId('granted-list'), byId('more-granted'), draw)(report.granted);
}

/** @param {Item} item */
function drawReasons(item) {
  const lines = report.agents.map((agent, index) => {
    const cell = item.cells[index];
    return element('p', '', element('b', '', `${agent.name}: `), cell ? `${cell.state}${cell.reason && `; ${cell.reason}`}` : 'it does not look there');
  });
  const cell = element('td', '', element('p', '', element('code', '', item.path)), ...lines);
  cell.setAttribute('colspan', String(report.agents.length + 2));
  return element('tr', 'reasons', cell);
}

/** @param {Item} item */
function drawItem(item) {
  const button = element('button', '', item.name);
  const cells = item.cells.map((cell) => {
    const made = cell ? element('td', `tone ${cell.state}`, cell.state + (cell.state === 'loaded' && cell.reason ? ' *' : '')) : element('td', 'quiet', '–');
    made.title = cell?.reason ?? '';
    return made;
  });
  const row = element('tr', '', element('th', '', button), element('td', 'quiet', item.kind), ...cells);
  button.ariaExpanded = 'false';
  button.onclick = () => {
    const opens = button.ariaExpanded === 'false';
    button.ariaExpanded = String(opens);
    if (opens) row.after(drawReasons(item));
    else row.nextElementSibling?.remove();
  };
  return row;
}

function setUpItems() {
  const show = pagedList(byId('item-rows'), byId('more-items'), drawItem);
  const statesOf = (/** @type {Item} */ item) => item.cells.flatMap((cell) => (cell ? [cell.state] : []));
  byId('item-head').append(...report.agents.map((agent) => element('th', '', agent.name)));
  addOptions('kind', report.items.map((item) => item.kind));
  addOptions('state', report.items.flatMap(statesOf));
  const update = () => {
    const kept = report.items.filter(
      (item) =>
        ['', item.kind].includes(valueOf('kind')) &&
        ['', ...statesOf(item)].includes(valueOf('state')) &&
        matches('item-search', `${item.name} ${item.path}`),
    );
    byId('item-count').textContent = `${number(kept.length)} of ${number(report.items.length)}`;
    show(kept);
  };
  byId('items').oninput = update;
  update();
}

/** @param {string} part @param {number} count @param {number} most */
function bar(part, count, most) {
  const cell = element('td', `bar ${part}`, number(count));
  cell.style.setProperty('--share', `${(100 * count) / most}%`);
  return cell;
}

function setUpUsage() {
  const most = (/** @type {'tokens' | 'uses'} */ key) => report.usage.reduce((largest, use) => Math.max(largest, use[key]), 1);
  const [mostTokens, mostUses] = [most('tokens'), most('uses')];
  const draw = (/** @type {Use} */ use) =>
    element('tr', '', element('th', '', use.name), element('td', '', use.agent), bar('instructions', use.tokens, mostTokens), bar('servers', use.uses, mostUses));
  byId('usage-period').textContent = report.period;
  pagedList(byId('usage-rows'), byId('more-usage'), draw)([...report.usage].sort((a, b) => b.tokens / (b.uses + 0.1) - a.tokens / (a.uses + 0.1)));
}

function setUpTheme() {
  const preference = matchMedia('(prefers-color-scheme: dark)');
  const apply = (/** @type {boolean} */ isDark) => {
    byId('theme').ariaPressed = String(document.documentElement.classList.toggle('dark', isDark));
  };
  byId('theme').onclick = () => apply(byId('theme').ariaPressed === 'false');
  preference.onchange = () => apply(preference.matches);
  apply(preference.matches);
}

setUpTheme();
document.title = `loadout: ${report.project}`;
byId('project').textContent = report.project;
byId('subject').textContent = report.subject;
byId('stopped').textContent = report.stopped;
byId('stopped').hidden = !report.stopped;
byId('caveats').append(...report.caveats.map((caveat) => element('p', '', caveat)));
/** @type {[string, unknown, () => void][]} */
const sections = [
  ['granted', report.granted.length, setUpGranted],
  ['bill', report.agents.length, setUpBill],
  ['findings', true, setUpFindings],
  ['grants', report.grants.length, setUpGrants],
  ['items', report.items.length, setUpItems],
  ['usage', report.period, setUpUsage],
];
for (const [id, hasContent, setUp] of sections) {
  byId(id).hidden = !hasContent;
  if (!hasContent) continue;
  setUp();
  const link = element('a', '', byId(`${id}-title`).textContent ?? '');
  link.setAttribute('href', `#${id}`);
  document.querySelector('nav')?.append(link);
}
