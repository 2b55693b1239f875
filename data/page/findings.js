// The findings, in the report's order. Those of one kind are one entry, which opens to their
// evidence, fixes and diffs.
import { addOptions, badge, byId, copyable, counted, element, fill, hasWords, isChosen, number, pagedList, searchWords } from './dom.js';
import { report } from './report.js';
/** @import {Entry, Evidence, Finding, Fix} from './report.js' */

/** @type {Record<string, [title: string, meaning: string]>} */
const GROUPS = {
  BROKEN: ['Broken', 'An agent loses something, or takes it for something else.'],
  SECURITY: ['Security', 'It could leak a secret, or make an agent do harm.'],
  COST: ['Cost', 'It spends tokens that could be saved.'],
  STYLE: ['Style', 'It departs from a format, or is worded so that it may be misread.'],
  NOTES: ['Notes', 'Worth knowing, but they fail nothing.'],
};
const SEVERITIES = ['error', 'warning', 'note'];
const FIRST_OF_A_KIND = 3;
const MOST_OPEN = 3;

/** @param {Entry[]} entries */
const findingsOf = (entries) => entries.flatMap((entry) => entry.findings);

/** How many there are of each severity, worst first. */
export const tally = SEVERITIES.map((severity) => ({
  severity,
  count: findingsOf(report.entries.filter((entry) => entry.severity === severity)).length,
}));

/** It gets a capital, unless it starts with a name or a path. @param {Finding} finding */
const headline = ({ message }) => message.replace(/^(the|this|an?|no|while) /, (word) => word[0].toUpperCase() + word.slice(1));

/** @param {string} line */
function diffTone(line) {
  return { '+': 'plus', '-': 'minus', ' ': '', '@': 'hunk', '\\': 'hunk' }[line[0]] ?? 'step';
}

/** A file's two header lines become one, unless the file is new. @param {string[]} lines */
function drawPatch(lines) {
  const rows = lines.flatMap((line, index) => {
    const isHeader = line.startsWith('--- ') && lines[index + 1] === `+++ ${line.slice(4)}` && lines[index + 2]?.startsWith('@@');
    const endsHeader = line.startsWith('+++ ') && lines[index - 1]?.startsWith('--- ') && lines[index + 1]?.startsWith('@@');
    if (isHeader) return [];
    return endsHeader ? element('code', 'file', line.slice(4)) : element('code', diffTone(line), line);
  });
  return element('div', 'code patch', ...rows);
}

/** Without a place, it is a line of a diff. @param {Evidence} evidence */
function drawEvidence({ place, text }) {
  if (!place) return element('code', /^[-+] /.test(text) ? diffTone(text) : '', text);
  return element('code', '', element('span', 'quiet', text ? `${place}: ` : ''), text || place);
}

/** @param {Fix} fix */
function drawFix({ text, command, obstacle, patch }) {
  // Of a move or a link, the command says all that the diff would.
  const showsPatch = text ? patch.length > 0 : patch.some((line) => line.startsWith('@@'));
  return element(
    'div',
    'fix',
    text && element('p', '', text),
    showsPatch && drawPatch(patch),
    command && copyable(command),
    obstacle && element('p', 'quiet', `loadout will not make this edit itself: ${obstacle}`),
  );
}

/** @param {Finding} finding */
function drawAgents({ agents }) {
  const names = agents.map(({ name, isVerified }) => name + (isVerified ? '' : '?'));
  const hasDoubt = agents.some((agent) => !agent.isVerified);
  return [element('p', '', names.join(', ')), hasDoubt && element('p', 'quiet', '? marks an agent for which the rule behind this finding is unverified.')];
}

/** The search matched something that the finding covers and does not name. @param {Finding} finding @param {string[]} words */
function unnamedSubjects(finding, words) {
  const unseen = words.filter((word) => !hasWords(shownText(finding), [word]));
  const subjects = finding.subjects.filter((subject) => unseen.some((word) => hasWords(subject, [word])));
  return subjects.slice(0, FIRST_OF_A_KIND).join(', ');
}

/** @param {string} label @param {...import('./dom.js').Child} content */
function field(label, ...content) {
  return content.some(Boolean) && element('div', '', element('dt', '', label), element('dd', '', ...content));
}

/** @param {Finding} finding @param {string[]} words @param {string} cause */
function drawFields(finding, words, cause) {
  const { evidence, evidenceLeft, fixesLeft } = finding;
  const isFixedByAck = finding.fixes.some((fix) => fix.command.startsWith('loadout ack '));
  const moreEvidence = evidenceLeft && element('code', 'quiet', `and ${number(evidenceLeft)} more`);
  return element(
    'dl',
    'fields',
    field('Why', cause),
    field('Where', evidence.length && element('div', 'code', ...evidence.map(drawEvidence), moreEvidence)),
    field('Also about', unnamedSubjects(finding, words)),
    finding.agents.length && field('Agents', ...drawAgents(finding)),
    field('Fix', ...finding.fixes.map(drawFix), fixesLeft && element('p', 'quiet', `and ${counted(fixesLeft, 'more step')}`)),
    ...finding.choices.map((choice, index) => field(`Choice ${index + 1}`, drawFix(choice))),
    field('All choices', finding.allChoices && copyable(finding.allChoices)),
    field('In full', evidenceLeft + fixesLeft && copyable(finding.show)),
    field('Apply', finding.apply && copyable(finding.apply)),
    field('Or accept', !isFixedByAck && copyable(finding.ack)),
  );
}

/** @param {Finding} finding @param {string[]} words */
function drawOneOfMany(finding, words) {
  const title = element('p', 'message', headline(finding), ' ', element('code', 'quiet', `[${finding.id}]`));
  return element('li', 'finding', title, drawFields(finding, words, ''));
}

/** @param {Entry} entry @param {string[]} words @param {boolean} isOpen */
function drawEntry(entry, words, isOpen) {
  const { findings } = entry;
  const only = findings.length === 1 && findings[0];
  const fixable = findings.filter((finding) => finding.isFixable).length;
  const summary = element(
    'summary',
    '',
    badge(entry.severity),
    element('span', 'message', only ? headline(only) : entry.summary),
    element(
      'span',
      'meta',
      !only && element('b', '', counted(findings.length, 'finding')),
      element('code', '', entry.check),
      only && element('code', '', `[${only.id}]`),
      fixable && element('b', 'tone good', only ? 'fixable' : `${number(fixable)} fixable`),
    ),
  );
  const body = only
    ? [drawFields(only, words, entry.cause)]
    : [element('dl', 'fields', field('Why', entry.cause)), pagedList('many', findings, (finding) => drawOneOfMany(finding, words), FIRST_OF_A_KIND)];
  const details = element('details', 'entry', summary, ...body);
  details.toggleAttribute('open', isOpen);
  return element('li', '', details);
}

/** @param {Finding} finding */
function shownText({ id, message, evidence, agents }) {
  return [id, message, ...evidence.flatMap(Object.values), ...agents.flatMap((agent) => [agent.id, agent.name])].join(' ');
}

/** @param {string[]} words */
function matchingEntries(words) {
  const matching = (/** @type {Entry} */ entry) =>
    entry.findings.filter((finding) => hasWords([entry.check, entry.summary, shownText(finding), finding.subjects.join(' ')].join(' '), words));
  return report.entries
    .filter((entry) => isChosen('severity', [entry.severity]))
    .map((entry) => ({ ...entry, findings: words.length ? matching(entry) : entry.findings }))
    .filter((entry) => entry.findings.length);
}

function drawFindings() {
  const words = searchWords('finding-search');
  const entries = matchingEntries(words);
  const groups = [...new Set(entries.map((entry) => entry.group))].map((group) => {
    const [title, meaning] = GROUPS[group];
    const members = entries.filter((entry) => entry.group === group);
    return element(
      'div',
      'group',
      element('div', 'group-title', element('h3', '', title), element('p', 'quiet', meaning)),
      pagedList('card rows', members, (entry) => drawEntry(entry, words, entries.length <= MOST_OPEN), 30),
    );
  });
  fill(byId('finding-list'), ...groups, !groups.length && element('p', 'card empty', 'No finding matches.'));
  byId('finding-count').textContent = `${number(findingsOf(entries).length)} of ${number(findingsOf(report.entries).length)}`;
}

export function setUpFindings() {
  if (!report.entries.length) {
    byId('finding-tools').hidden = byId('finding-key').hidden = true;
    fill(byId('finding-list'), element('p', 'card empty', report.base ? 'No new findings.' : 'No findings.'));
    return;
  }
  const fixable = findingsOf(report.entries).filter((finding) => finding.isFixable).length;
  if (fixable) fill(byId('fix-all'), element('p', '', `This mends ${counted(fixable, 'finding')}, after showing the diff:`), copyable(report.fixAll));
  addOptions('severity', tally.filter(({ count }) => count).map(({ severity }) => severity));
  byId('finding-tools').oninput = drawFindings;
  drawFindings();
}
