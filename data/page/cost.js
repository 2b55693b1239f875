// The bills: the agents side by side, then the chosen one's as a ranking and a treemap. With
// --usage, also cost against use.
import { bar, byId, counted, element, fill, headerCell, number, paged, pagedList, sumTokens } from './dom.js';
import { report } from './report.js';
import { drawTreemap } from './treemap.js';
/** @import {Agent, Bill, Charge, Use} from './report.js' */

/** @type {Record<string, string>} */
const PARTS = { skills: 'Skills', instructions: 'Instructions', subagents: 'Subagents', servers: 'MCP servers' };

/** What it costs a reader who goes on to use it here. @param {Agent} agent */
export const fullBill = (agent) => agent.trusted ?? agent.now;
/** @param {Bill} bill */
export const unknownCosts = (bill) => bill.uncounted.length && `plus ${counted(bill.uncounted.length, 'unknown cost')}`;
/** @param {{tokens: number}} a @param {{tokens: number}} b */
const largestFirst = (a, b) => b.tokens - a.tokens;

export const rankedAgents = [...report.agents].sort((a, b) => fullBill(b).total - fullBill(a).total);
let chosenAgent = rankedAgents[0];
let showsTrusted = true;
const chosenBill = () => (showsTrusted ? fullBill(chosenAgent) : chosenAgent.now);

/** @param {Bill} bill */
function partsOf(bill) {
  const parts = Object.keys(PARTS).map((part) => {
    const charges = bill.charges.filter((charge) => charge.part === part && charge.tokens).sort(largestFirst);
    return { part, charges, tokens: sumTokens(charges) };
  });
  return parts.filter((part) => part.tokens);
}

/** @param {string} group @param {boolean} isChecked @param {() => void} choose */
function radio(group, isChecked, choose) {
  return Object.assign(document.createElement('input'), { type: 'radio', name: group, checked: isChecked, autocomplete: 'off', onchange: choose });
}

/** @param {Agent} agent */
function drawAgentChoice(agent) {
  const bill = fullBill(agent);
  const choose = () => {
    chosenAgent = agent;
    drawBill();
  };
  const remarks = [agent.trusted && `once trusted, ${number(agent.now.total)} now`, unknownCosts(bill)];
  return element(
    'label',
    'agent',
    radio('agent', agent === chosenAgent, choose),
    element('span', 'name', agent.name),
    element('span', 'track', ...partsOf(bill).map(({ part, tokens }) => bar(part, tokens, fullBill(rankedAgents[0]).total))),
    element('b', 'figure', number(bill.total)),
    element('span', 'remark quiet', remarks.filter(Boolean).join(' · ')),
  );
}

/** @param {string} label @param {boolean} isTrusted */
function drawTrustChoice(label, isTrusted) {
  const choose = () => {
    showsTrusted = isTrusted;
    drawBill();
  };
  return element('label', '', radio('trust', isTrusted === showsTrusted, choose), label);
}

/** @param {Bill} bill */
function drawRanking(bill) {
  const charges = [...bill.charges].sort(largestFirst);
  const draw = (/** @type {Charge} */ charge, /** @type {number} */ index) =>
    element(
      'tr',
      '',
      element('td', 'rank quiet', number(index + 1)),
      headerCell('row', '', element('span', `swatch ${charge.part}`, charge.name), charge.note && element('small', 'quiet', charge.note)),
      element('td', 'figure', number(charge.tokens)),
      element('td', 'figure quiet', `${((100 * charge.tokens) / (bill.total || 1)).toFixed(1)}%`),
    );
  fill(byId('more-charges'), paged(byId('charge-rows'), charges, draw, 10));
}

function drawMap() {
  if (chosenBill().total) drawTreemap(byId('treemap'), partsOf(chosenBill()).sort(largestFirst));
}

function drawBill() {
  const bill = chosenBill();
  const cut = bill.charges.filter((charge) => charge.isCut && charge.tokens).length;
  const uncounted = (/** @type {string} */ text) => element('li', '', text);
  byId('bill-title').textContent = `${chosenAgent.name}: ${counted(bill.total, 'token')}`;
  byId('trust').hidden = !chosenAgent.trusted;
  byId('breakdown').hidden = !bill.total;
  fill(
    byId('legend'),
    ...partsOf(bill).map(({ part, tokens }) => element('li', `swatch ${part}`, `${PARTS[part]} `, element('b', '', number(tokens)))),
    cut && element('li', 'swatch cut', `${number(cut)} that the agent cuts short`),
  );
  drawRanking(bill);
  drawMap();
  fill(
    byId('bill-remarks'),
    !bill.total && !bill.uncounted.length && element('p', '', `${chosenAgent.name} sends nothing of this set-up at the start of a session.`),
    bill.uncounted.length && element('p', '', 'The cost of these is unknown, since only running them would show it:'),
    bill.uncounted.length && pagedList('bullets', bill.uncounted, uncounted, 5),
    ...chosenAgent.remarks.map((remark) => element('p', '', remark)),
  );
}

export function setUpCost() {
  byId('agents').append(...rankedAgents.map(drawAgentChoice));
  byId('agents').hidden = rankedAgents.length === 1;
  byId('trust').append(drawTrustChoice('Once the folder is trusted', true), drawTrustChoice('Now', false));
  drawBill();
  // A phone's address bar changes the window's height at every swipe.
  let width = byId('treemap').clientWidth;
  addEventListener('resize', () => {
    if (width !== byId('treemap').clientWidth) drawMap();
    width = byId('treemap').clientWidth;
  });
}

/** @param {{period: string, uses: Use[]}} usage */
export function setUpUsage({ period, uses }) {
  const price = (/** @type {Use} */ use) => (use.tokens ?? 0) / (use.uses + 0.1);
  const dearest = uses.reduce((most, use) => Math.max(most, use.tokens ?? 0), 0);
  const draw = (/** @type {Use} */ use) =>
    element(
      'tr',
      '',
      headerCell('row', '', use.name, element('small', 'quiet', `${use.kind} · ${use.agent}`)),
      element('td', 'chart', element('span', 'track', bar(use.kind === 'skill' ? 'skills' : 'servers', use.tokens ?? 0, dearest))),
      use.tokens === undefined ? element('td', 'figure quiet', 'unknown') : element('td', 'figure', number(use.tokens)),
      element('td', use.uses ? 'figure' : 'figure tone warning', use.uses ? number(use.uses) : 'never'),
    );
  byId('usage-period').textContent = period;
  byId('usage-table').hidden = !uses.length;
  fill(byId('more-usage'), paged(byId('usage-rows'), [...uses].sort((a, b) => price(b) - price(a)), draw, 15));
}
