// Puts the page together: the heading, a card for each main answer, and the sections that have
// something to show.
import { fullBill, rankedAgents, setUpCost, setUpUsage, unknownCosts } from './cost.js';
import { byId, counted, element, fill, number, sentence } from './dom.js';
import { setUpFindings, tally } from './findings.js';
import { setUpItems } from './items.js';
import { report } from './report.js';
import { setUpChanges, setUpGrants, signedChange } from './review.js';

/** @param {string} section @param {string} classes @param {...import('./dom.js').Child} children */
function linkTo(section, classes, ...children) {
  const link = element('a', classes, ...children);
  link.setAttribute('href', `#${section}`);
  return link;
}

/** @param {string} section @param {string} title @param {string} answer @param {string} tone @param {unknown[]} remarks */
function answerCard(section, title, answer, tone, remarks) {
  const remark = element('span', 'quiet', remarks.filter(Boolean).join(' · '));
  return linkTo(section, 'card answer', element('span', 'title', title), element('b', `tone ${tone}`, answer), remark);
}

function findingsCard() {
  const [worst, ...others] = tally.filter(({ count }) => count);
  const title = report.base ? 'New findings' : 'Findings';
  const remarks = [...others.map(({ severity, count }) => counted(count, severity)), ...report.tallyDetails];
  if (!worst) return answerCard('findings', title, 'None', 'good', remarks);
  return answerCard('findings', title, counted(worst.count, worst.severity), worst.severity === 'note' ? '' : worst.severity, remarks);
}

function costCard() {
  const [agent] = rankedAgents;
  const bill = fullBill(agent);
  return answerCard('cost', rankedAgents.length > 1 ? 'Largest bill for a session' : 'Bill for a session', counted(bill.total, 'token'), '', [
    agent.trusted ? `${agent.name}, once the folder is trusted` : agent.name,
    unknownCosts(bill),
  ]);
}

function grantsCard() {
  const count = (/** @type {typeof report.grants} */ grants) => grants.reduce((total, grant) => total + grant.lines.length, 0);
  const given = report.grants.filter((grant) => !grant.isRestriction);
  const dangerous = count(given.filter((grant) => grant.isDangerous));
  const unapproved = count(given.filter((grant) => ['unapproved', 'changed'].includes(grant.approval)));
  return answerCard('grants', 'Grants', given.length ? counted(count(given), 'grant') : 'None', dangerous ? 'error' : '', [
    dangerous && `${number(dangerous)} to read first`,
    unapproved && `${number(unapproved)} not approved`,
    report.grantCaveats.length && counted(report.grantCaveats.length, 'caveat'),
  ]);
}

/** @param {import('./report.js').Base} base */
function changeCards({ name, changes, granted, bills }) {
  const [largest] = [...bills].sort((a, b) => Math.abs(b.after - b.before) - Math.abs(a.after - a.before));
  const widened = granted.length && `${counted(granted.length, 'grant')} added or widened`;
  return [
    answerCard('changes', `Since ${name}`, changes.length ? counted(changes.length, 'change') : 'No changes', '', [widened || 'No new grants']),
    findingsCard(),
    largest && answerCard('bill-changes', 'Largest change to a bill', `${signedChange(largest)} tokens`, '', [`${largest.agent}, in every session`]),
  ];
}

function setUpHeading() {
  const hasAgents = rankedAgents.length > 0;
  document.title = `${report.project} · loadout ${report.command}`;
  byId('command').textContent = `loadout ${report.command}`;
  byId('project').textContent = report.project;
  byId('subject').textContent = report.subject;
  byId('stopped').textContent = report.stopped;
  if (report.base) fill(byId('answers'), ...changeCards(report.base));
  else fill(byId('answers'), findingsCard(), hasAgents && costCard(), (hasAgents || report.grants.length) && grantsCard());
  byId('caveats').append(...report.caveats.map((caveat) => element('p', '', sentence(caveat))));
}

/** @template T @param {string} id @param {T} content @param {(content: NonNullable<T>) => void} setUp */
function showSection(id, content, setUp) {
  if (!content) return;
  byId(id).hidden = false;
  setUp(content);
  byId('sections').append(linkTo(id, '', byId(`${id}-title`).textContent ?? ''));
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

/** Nothing can be opened on paper. */
function setUpPrinting() {
  addEventListener('beforeprint', () => {
    const closed = [...document.querySelectorAll('details.entry:not([open]), details.key:not([open])')];
    const setOpen = (/** @type {boolean} */ isOpen) => closed.forEach((details) => details.toggleAttribute('open', isOpen));
    setOpen(true);
    addEventListener('afterprint', () => setOpen(false), { once: true });
  });
}

setUpTheme();
setUpPrinting();
setUpHeading();
showSection('changes', report.base, setUpChanges);
showSection('findings', true, setUpFindings);
showSection('cost', report.agents.length, setUpCost);
showSection('grants', report.agents.length || report.grants.length, setUpGrants);
showSection('items', report.items.length, setUpItems);
showSection('usage', report.usage, setUpUsage);
