// For a reviewer: what changed since a base, and what the set-up grants.
import { badge, byId, element, fill, headerCell, number, pagedList } from './dom.js';
import { report } from './report.js';
/** @import {Base, BillChange, Change, Evidence, Grant} from './report.js' */

/** @param {BillChange} bill */
export function signedChange({ before, after }) {
  if (before === after) return '±0';
  return after > before ? `+${number(after - before)}` : `−${number(before - after)}`;
}

/** @param {BillChange} bill */
function drawBillChange(bill) {
  const tone = ['tone good', 'quiet', 'tone warning'][Math.sign(bill.after - bill.before) + 1];
  return element(
    'tr',
    '',
    headerCell('row', '', bill.agent),
    element('td', 'figure', number(bill.before)),
    element('td', 'figure', number(bill.after)),
    element('td', `figure ${tone}`, signedChange(bill)),
  );
}

/** @param {Change} change */
function drawChange({ verb, kind, name, path, detail }) {
  const meta = element('span', 'meta', path !== name && element('code', '', path), detail && element('span', '', detail));
  return element('li', 'line', badge(verb), element('span', 'message', `${kind} `, element('b', '', name)), meta);
}

/** @param {Evidence} grant */
function drawGranted({ place, text }) {
  return element('li', 'line', badge('warning', 'grant'), element('span', 'message', text), element('span', 'meta', element('code', '', place)));
}

/** @param {Base} base */
export function setUpChanges(base) {
  fill(byId('base'), 'The files as they are now, against ', element('code', '', base.name), ` (commit ${base.commit}).`);
  byId('only-new').hidden = false;
  byId('granted').hidden = !base.granted.length;
  byId('granted').append(pagedList('card rows', base.granted, drawGranted, 20));
  byId('changed').append(base.changes.length ? pagedList('card rows', base.changes, drawChange, 10) : element('p', 'card empty', 'No changes.'));
  byId('bill-changes').hidden = !base.bills.length;
  fill(byId('bill-change-rows'), ...base.bills.map(drawBillChange));
}

/** Many skills may grant the very same thing. @param {Grant[]} grants */
function groupAlike(grants) {
  /** @type {Map<string, Grant[]>} */
  const alike = new Map();
  for (const grant of grants) {
    const key = JSON.stringify({ ...grant, place: '' });
    if (!alike.get(key)?.push(grant)) alike.set(key, [grant]);
  }
  return [...alike.values()];
}

/** @param {Grant[]} alike */
function drawGrant(alike) {
  const [grant] = alike;
  const drawLine = (/** @type {Grant['lines'][0]} */ { text, scripts }) =>
    element('li', '', element('code', '', text), scripts && element('code', 'quiet', `which runs ${scripts}`));
  return element(
    'li',
    'grant',
    element('p', '', element('b', grant.isDangerous ? 'tone error' : '', grant.heading), ` ${grant.effect}`),
    grant.approvalWords && badge(grant.approval === 'changed' ? 'error' : grant.approval, grant.approvalWords),
    grant.lines.some((line) => line.text) && pagedList('code', grant.lines, drawLine, 20),
    ...grant.warnings.map((warning) => element('p', 'tone warning', warning)),
    pagedList('places quiet', alike, ({ place }) => element('li', '', element('code', '', place)), 3),
  );
}

export function setUpGrants() {
  const groups = [...new Set(report.grants.map((grant) => grant.group))].map((group) => {
    const members = report.grants.filter((grant) => grant.group === group);
    return element('div', 'group', element('div', 'group-title', element('h3', '', group)), pagedList('card rows', groupAlike(members), drawGrant, 20));
  });
  byId('grant-key').hidden = !report.grants.some((grant) => grant.approvalWords);
  fill(
    byId('grant-list'),
    ...groups,
    !groups.length && element('p', 'card empty', 'No setting, hook or server of a project or a plugin grants anything here.'),
    report.grantCaveats.length && pagedList('bullets quiet', report.grantCaveats, (caveat) => element('li', '', caveat), 5),
  );
}
