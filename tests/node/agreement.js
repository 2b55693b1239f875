// usage: [KEEP=1] agreement.js PROGRAMS [TREES [FIRST_SEED]]
// On random projects, no command and no MCP tool may contradict `scan` and `list` on a state, a cost
// or a verdict. Each rule below asks one view and compares it with those two. A view may leave things
// out, and may say more. KEEP=1 leaves the last tree in place.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Random } from '../agents/random.js';
import { caseEnvironment } from './case-environment.js';
import { writeRandomProject } from './random-project.js';

const [programs, trees = 24, firstSeed = 1] = process.argv.slice(2);
const root = realpathSync(mkdtempSync(join(tmpdir(), 'loadout-agreement-')));
const [home, project] = [join(root, 'home'), join(root, 'proj')];
process.on('exit', () => (process.env.KEEP ? console.log(root) : rmSync(root, { recursive: true })));
const env = { HOME: home, LOADOUT_SYSTEM_ROOT: root, TZ: 'UTC', ASAN_OPTIONS: 'exitcode=99', UBSAN_OPTIONS: 'exitcode=99', ...caseEnvironment };

function run(cwd, words, input = '') {
  const result = spawnSync(resolve(programs, 'loadout'), words, { cwd, env, input, encoding: 'utf8', maxBuffer: 1 << 26 });
  if (![0, 1, 2].includes(result.status)) throw new Error(`loadout ${words.join(' ')} crashed:\n${result.stderr}`);
  return result;
}

/** A random tree, seen from one folder, with what `scan` and `list` say of it. */
class Tree {
  constructor(seed) {
    this.random = new Random(`agreement ${seed}`);
    this.answers = new Map();
    writeRandomProject(this.random, root, (...words) => run(project, words));
    this.cwd = this.random.rarely(30, [project, join(project, 'sub')]);
    this.unacked = JSON.parse(run(this.cwd, ['scan', '--json']).stdout);
    const acked = this.random.chance(50) ? this.unacked.filter(finding => finding.severity !== 'note' && this.random.chance(70)) : [];
    if (acked.length) run(this.cwd, ['ack', ...acked.map(finding => finding.fingerprint.slice('sha256:'.length))]);
    this.acked = acked;
    this.findings = this.json('scan');
    this.agents = this.json('list').harnesses;
    this.agent = this.agents.length ? this.random.pick(this.agents) : this.json('list', '--harness', 'claude-code').harnesses[0];
  }

  run(...words) {
    const key = words.join(' ');
    if (!this.answers.has(key)) this.answers.set(key, run(this.cwd, words));
    return this.answers.get(key);
  }

  json(...words) {
    const { stdout, stderr } = this.run(...words, '--json');
    if (!stdout) throw new Error(`loadout ${words.join(' ')} gave no JSON: ${stderr}`);
    return JSON.parse(stdout);
  }
}

const contradictions = new Map();
const comparisons = new Map();
let seed;

/** The same rule's later contradictions are only counted. */
function agree(rule, about, actual, expected) {
  comparisons.set(rule, (comparisons.get(rule) ?? 0) + 1);
  if (isDeepStrictEqual(actual, expected)) return;
  const example = `seed ${seed}, ${about}: ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`.replaceAll(`${root}/`, '');
  const known = contradictions.get(rule) ?? { example, count: 0 };
  contradictions.set(rule, { ...known, count: known.count + 1 });
}

const sum = numbers => numbers.reduce((total, number) => total + number, 0);
const sorted = items => [...items].sort();
const number = text => Number(text.replaceAll(',', ''));
const absolute = (base, path) => (path.startsWith('~/') ? join(home, path.slice(2)) : resolve(base, path));
const real = path => (existsSync(path) ? realpathSync(path) : path);
const folderName = skill => basename(dirname(skill.path));
const isLoaded = item => item.state === 'loaded';
/** The agent can use it, perhaps only on request or once the folder is trusted. */
const isUsable = item => ['loaded', 'hidden', 'untrusted'].includes(item.state);
const inProject = item => item.path.startsWith(`${project}/`);
const isAbout = (finding, path) => finding.contributors.some(file => real(file) === real(path));

function listAgreesWithItself(tree) {
  const { agents, agent } = tree;
  for (const { id, bill, skills } of agents) {
    agree('list: a bill is the sum of its parts', id, bill.total, bill.skills + bill.mcp + bill.instructions + bill.subagents);
    agree('list: only loaded skills are billed', id, skills.filter(skill => skill.billed_tokens && !isLoaded(skill)).map(folderName), []);
  }
  for (const { id, bill, framing_tokens: framing, ...lists } of agents) {
    for (const part of ['skills', 'instructions', 'subagents']) {
      agree('list: a part is its items and its framing', `${id} ${part}`, sum(lists[part].map(item => item.billed_tokens ?? 0)) + framing[part], bill[part]);
    }
  }
  agree('list --harness', agent.id, tree.json('list', '--harness', agent.id).harnesses[0], agent);
  const fingerprints = findings => sorted(findings.map(finding => finding.fingerprint));
  agree('ack: silences just what was acked', 'findings', fingerprints(tree.findings), fingerprints(tree.unacked.filter(finding => !tree.acked.includes(finding))));
}

function scanAgreesWithList(tree) {
  for (const finding of tree.findings.filter(({ check_id: check }) => check === 'skill-not-loaded')) {
    for (const agent of tree.agents.filter(({ id }) => finding.harnesses.includes(id))) {
      const copies = agent.skills.filter(skill => isAbout(finding, skill.path));
      agree('scan: skill-not-loaded', `${agent.id} ${finding.contributors}`, copies.length > 0 && copies.every(isLoaded), false);
    }
  }
  for (const finding of tree.findings) {
    const cost = finding.message.match(/([\d,]+)( tokens)? at (every|each) start/);
    const bills = tree.agents.filter(({ id }) => finding.harnesses.includes(id)).map(({ bill }) => bill.skills);
    if (cost) agree('scan: a cost at start is the bill\'s', `${finding.check_id} beside bills of ${bills}`, bills.includes(number(cost[1])), true);
  }
}

const itemsOf = agent => [...agent.skills, ...agent.subagents, ...agent.servers, ...agent.instructions, ...agent.hooks, ...agent.settings];
const fileOf = item => item.path ?? item.config;

function consequencesAgree(tree) {
  for (const agent of tree.agents) {
    const findings = tree.unacked.filter(({ harnesses }) => harnesses.includes(agent.id));
    if (!agent.starts) agree('scan: an agent that does not start', agent.id, findings.some(({ loses }) => loses === 'start'), true);
    // A shared finding gives the most that any of its agents loses.
    for (const finding of findings.filter(({ harnesses }) => harnesses.length === 1)) {
      const about = `${agent.id} ${finding.message}`;
      const held = itemsOf(agent).filter(item => isAbout(finding, fileOf(item)));
      if (finding.loses === 'start') agree('list: a lost start', about, agent.starts, false);
      if (finding.loses === 'file') agree('list: nothing loads from a lost file', about, held.filter(isLoaded).map(fileOf), []);
    }
    for (const item of [...agent.settings, ...agent.subagents, ...agent.hooks].filter(({ state }) => state === 'rejected')) {
      agree('scan: names what is rejected', `${agent.id} ${fileOf(item)}`, findings.some(finding => isAbout(finding, fileOf(item))), true);
    }
    agree('list: what is not loaded has a reason', agent.id, itemsOf(agent).filter(item => !isLoaded(item) && !item.reason).map(fileOf), []);
  }
  const heading = tree.run('scan', '--ci', '--format', 'text').stdout.split('\n')[1];
  agree('scan: says first who does not start', heading, /not start/.test(heading), tree.agents.some(({ starts }) => !starts));
}

function pluginsAgree(tree) {
  for (const agent of tree.agents) {
    for (const plugin of agent.plugins) {
      const parts = itemsOf(agent).filter(item => item.plugin === plugin.id);
      agree('list: a plugin costs what its parts do', plugin.id, plugin.billed_tokens, sum(parts.map(part => part.billed_tokens ?? 0)));
      if (!isUsable(plugin)) agree('list: a plugin that is off', plugin.id, parts.filter(isUsable).map(fileOf), []);
      const { parts: explained, ...unit } = tree.json('why', plugin.id).harnesses.find(({ id }) => id === agent.id).plugins[0];
      agree('why: a plugin', plugin.id, [unit, explained.length], [plugin, parts.length]);
    }
  }
}

function whyPathAgrees(tree) {
  const files = tree.agents.flatMap(agent => [...agent.settings, ...agent.hooks, ...agent.subagents, ...agent.instructions]).map(fileOf);
  if (!files.length) return;
  const path = tree.random.pick(files);
  const states = items => sorted(items.filter(item => fileOf(item) === path).map(item => `${item.state} ${item.reason}`));
  for (const { id, copies, starts } of tree.json('why', path).harnesses) {
    const agent = tree.agents.find(listed => listed.id === id);
    agree('why PATH', `${id} ${path}`, [states(copies), starts], agent ? [states(itemsOf(agent)), agent.starts] : [[], true]);
  }
}

function reportsAgree(tree) {
  const count = severity => tree.findings.filter(finding => finding.severity === severity).length;
  const largest = Math.max(0, ...tree.agents.map(({ bill }) => bill.total));
  for (const format of ['text', 'markdown']) {
    const { stdout, status } = tree.run('scan', '--ci', '--format', format);
    const counts = stdout.match(/(\d+) errors?, (\d+) warnings?/)?.slice(1).map(Number) ?? [0, 0];
    agree(`scan --format ${format}: counts`, 'errors and warnings', counts, [count('error'), count('warning')]);
    agree(`scan --format ${format}: exit code`, 'passes', status === 0, count('error') + count('warning') === 0);
    if (largest) agree(`scan --format ${format}: bill`, 'the largest', number(stdout.match(/(?:context bill: .*?|every session, roughly:\n +\S+ +)(\d[\d,]*)\s/)[1]), largest);
  }
  const { results } = JSON.parse(tree.run('scan', '--format', 'sarif').stdout).runs[0];
  agree('scan --format sarif', 'results',
    sorted(results.map(result => `${result.level} ${result.ruleId} ${result.partialFingerprints['loadout/v1']}`)),
    sorted(tree.findings.map(finding => `${finding.severity} ${finding.check_id} ${finding.fingerprint}`)));
}

function pageAgrees(tree) {
  const page = JSON.parse(tree.run('scan', '--format', 'html').stdout.match(/<script id="report"[^>]*>(.*?)<\/script>/s)[1]);
  const messages = findings => sorted(findings.map(finding => `${finding.severity} ${finding.message}`));
  const shown = page.entries.flatMap(({ severity, findings }) => findings.map(({ message }) => ({ severity, message })));
  agree('scan --format html: findings', 'messages', messages(shown), messages(tree.findings));
  const charged = ({ charges }) => sum(charges.map(charge => charge.tokens));
  for (const { name, now, trusted = now } of page.agents) {
    const { bill } = tree.json('list', '--all').harnesses.find(agent => agent.name === name);
    agree('scan --format html: bill', name, [now.total, charged(now), charged(trusted)], [bill.total, bill.total, trusted.total]);
  }
  for (const agent of tree.agents) {
    const column = page.agents.findIndex(({ name }) => name === agent.name);
    const drawn = kind => sorted(page.items.filter(row => row.kind === kind && row.cells[column]).map(row => row.cells[column].state));
    const listed = items => sorted(items.map(({ state }) => state));
    agree('scan --format html: states', agent.id, ['settings', 'subagent', 'plugin'].map(drawn), [agent.settings, agent.subagents, agent.plugins].map(listed));
  }
}

function showAgrees(tree) {
  if (!tree.findings.length) return;
  const finding = tree.random.pick(tree.findings);
  agree('show', finding.check_id, tree.json('show', finding.fingerprint.slice('sha256:'.length)), [finding]);
}

function detectAgrees(tree) {
  const scanned = tree.json('detect').detected.filter(agent => agent.scanned !== false);
  const listed = tree.json('list', '--all').harnesses.filter(agent => agent.detected || tree.agents.some(({ id }) => id === agent.id));
  agree('detect', 'agents', sorted(scanned.map(({ harness }) => harness)), sorted(listed.map(({ id }) => id)));
}

function tokensAgree(tree) {
  const { id, bill } = tree.agent;
  const totals = tree.run('list', '--tokens', '--harness', id).stdout.split('\n').filter(line => /^ *total\b/i.test(line));
  const numbers = (totals.join(' ').match(/\d[\d,]*/g) ?? []).map(number);
  const billed = [bill.total, bill.skills, bill.skills + bill.mcp];
  if (totals.length) agree('list --tokens: the total is the bill\'s', `${id}, ${numbers} beside ${billed}`, billed.some(part => numbers.includes(part)), true);
}

function contextAgrees(tree) {
  const { id, bill, skills, instructions } = tree.agent;
  const context = tree.json('context', '--harness', id);
  const summary = context.token_summary;
  agree('context: bill', id, context.bill, bill);
  for (const key of ['starts', 'settings', 'hooks', 'plugins', 'uncounted', 'fixed_tokens']) agree(`context: ${key}`, id, context[key], tree.agent[key]);
  const costs = items => sorted(items.map(item => `${item.name} ${item.billed_tokens}`));
  agree('context: subagents', id, costs(context.subagents), costs(tree.agent.subagents.filter(isLoaded)));
  agree('context: token_summary', id, [summary.always_loaded_startup_tokens, summary.instruction_files_tokens, summary.skill_index_tokens], [bill.total, bill.instructions, bill.skills]);
  const priced = items => sorted(items.filter(isLoaded).map(skill => `${skill.name} ${skill.billed_tokens} ${skill.sent}`));
  agree('context: skills', id, priced(context.active_skills), priced(skills));
  const paths = files => sorted(files.map(file => absolute(tree.cwd, file.path)));
  agree('context: instructions', id, paths(context.active_instructions.filter(isLoaded)), paths(instructions.filter(isLoaded)));
  const loaded = paths(instructions.filter(isLoaded));
  agree('context: ignored instructions', id, paths(context.ignored_instructions).filter(path => loaded.includes(path)), []);
}

function whyAgrees(tree) {
  const skills = tree.agents.flatMap(agent => agent.skills);
  if (!skills.length) return;
  const { name } = tree.random.pick(skills);
  for (const { id, copies } of tree.json('why', name).harnesses) {
    const listed = tree.agents.find(agent => agent.id === id)?.skills ?? [];
    const states = items => sorted(items.filter(item => item.name === name).map(item => `${item.path} ${item.state} ${item.reason}`));
    agree('why', `${id} ${name}`, states(copies), states(listed));
  }
}

function explainAgrees(tree) {
  const { id, skills } = tree.agent;
  const offered = skills.filter(skill => isLoaded(skill) || skill.state === 'untrusted').map(skill => skill.name);
  const { stdout } = tree.run('explain', 'felling trees', '--harness', id, '--json');
  const ranked = stdout ? JSON.parse(stdout).ranking.filter(({ kind }) => kind === 'skill') : [];
  agree('explain: ranks only what is loaded', id, ranked.map(({ name }) => name).filter(name => !offered.includes(name)), []);
}

function unusedAgrees(tree) {
  const { stdout } = tree.run('audit', '--unused', '--json');
  for (const item of stdout ? JSON.parse(stdout).unused.filter(({ kind }) => kind === 'skill') : []) {
    const { skills } = tree.agents.find(agent => agent.id === item.harness);
    const skill = skills.find(({ path }) => path === absolute(tree.cwd, item.path));
    agree('audit --unused: cost', item.path, item.tokens, skill?.billed_tokens ?? 0);
  }
}

function insightsAgree(tree) {
  const insights = tree.json('insights');
  for (const [name, { harnesses }] of Object.entries(insights.skills)) {
    for (const agent of tree.agents) {
      const copies = agent.skills.filter(skill => skill.name === name && inProject(skill));
      if (harnesses.includes(agent.id)) agree('insights: an agent that has a skill', `${agent.id} ${name}`, copies.some(isUsable), true);
      else agree('insights: an agent that lacks a skill', `${agent.id} ${name}`, copies.some(isLoaded), false);
    }
  }
  const largest = Math.max(tree.agent.bill.skills, ...tree.agents.map(({ bill }) => bill.skills));
  const cost = insights.always_loaded_skill_index_tokens;
  agree('insights: the cost at start is within a bill', `${cost} beside ${largest}`, cost <= largest, true);
}

function instructionsAgree(tree) {
  const report = tree.json('instructions');
  for (const file of report.discovered_files) {
    for (const agent of tree.agents) {
      const listed = agent.instructions.find(({ path }) => path === absolute(report.root, file.path));
      const about = `${agent.id} ${file.path}`;
      if (!file.harnesses.includes(agent.id)) agree('instructions: an agent that does not read a file', about, Boolean(listed && isLoaded(listed)), false);
      else agree('instructions: an agent that reads a file', about, Boolean(listed && isUsable(listed)), true);
      if (listed && isLoaded(listed) && file.harnesses.length === 1) agree('instructions: a loaded file is not scoped', about, file.is_path_scoped, false);
    }
  }
}

function previewAgrees(tree) {
  const { id, skills } = tree.agent;
  const readable = skills.filter(skill => skill.kind === 'skill' && basename(skill.path) === 'SKILL.md' && existsSync(skill.path));
  const skill = readable.find(({ state }) => state === 'rejected') ?? readable.find(isLoaded);
  if (!skill) return;
  const { stdout, stderr } = tree.run('preview', dirname(skill.path), '--harness', id, '--json');
  const words = stdout ? [...JSON.parse(stdout).limitations, ...JSON.parse(stdout).information_lost].join('\n') : stderr;
  if (isLoaded(skill)) agree('preview: a loaded skill', `${id} ${skill.path}`, /reject|not load/.test(words), false);
  else agree('preview: gives the reason for a rejection', `${id} ${skill.path}`, !stdout || words.includes(skill.reason), true);
}

function catalogAgrees(tree) {
  const folder = join(project, '.claude/skills');
  const claude = tree.agents.find(({ id }) => id === 'claude-code');
  if (!claude || !existsSync(folder)) return;
  const mismatched = tree.json('catalog', folder).findings.filter(({ kind }) => kind === 'name-mismatch').flatMap(({ skills }) => skills);
  for (const skill of claude.skills.filter(item => isLoaded(item) && dirname(dirname(item.path)) === folder)) {
    const found = tree.findings.some(finding => finding.check_id === 'spec-name-mismatch' && isAbout(finding, skill.path));
    agree('catalog: name-mismatch', skill.path, mismatched.includes(folderName(skill)), found);
  }
}

function statusAgrees(tree) {
  const status = tree.json('status');
  const fromTop = JSON.parse(run(project, ['status', '--json']).stdout);
  agree('status: the same from any folder', 'locked skills', [status.root, status.locked_skills, status.lock_drift], [project, fromTop.locked_skills, fromTop.lock_drift]);
  if (tree.cwd !== project) return;
  for (const [name, row] of Object.entries(status.skills)) {
    const copiesIn = agent => agent.skills.filter(skill => inProject(skill) && folderName(skill) === name);
    // A link from the project to a user's skill is listed once, perhaps under the user's path.
    const targets = readdirSync(project).map(folder => real(join(project, folder, 'skills', name)));
    const isProjectCopy = skill => folderName(skill) === name && (inProject(skill) || targets.includes(real(dirname(skill.path))));
    const readableIn = agent => agent.skills.filter(({ state }) => !['rejected', 'ignored'].includes(state));
    for (const agent of tree.agents) {
      const about = `${agent.id} ${name}`;
      if (row.missing_harnesses.includes(agent.id)) agree('status: missing_harnesses', about, copiesIn(agent).some(isLoaded), false);
      if (row.installed_harnesses.includes(agent.id)) agree('status: installed_harnesses', about, readableIn(agent).some(isProjectCopy), true);
      if (row.duplicate_harnesses.includes(agent.id)) agree('status: duplicate_harnesses', about, copiesIn(agent).length > 1, true);
    }
    const paths = tree.agents.flatMap(copiesIn).map(skill => skill.path);
    const isInvalid = finding => finding.check_id.startsWith('spec-') && finding.severity === 'error' && paths.some(path => isAbout(finding, path));
    if (paths.length && row.status === 'INVALID') agree('status: INVALID needs an active finding', name, tree.findings.some(isInvalid), true);
    if (row.in_lockfile && paths.length) {
      const drifted = tree.findings.some(finding => finding.check_id === 'lockfile-drift' && finding.contributor_names.includes(name));
      agree('status: DRIFTED', name, row.status === 'DRIFTED', drifted && row.status !== 'OUT_OF_SYNC');
    }
  }
  if (!status.healthy) agree('status: unhealthy needs an active finding', `${status.findings}`, tree.findings.length > 0, true);
  for (const finding of tree.acked) agree('status: quotes no acked finding', finding.check_id, status.findings.filter(line => line.includes(finding.message)), []);
  agree('status --ci', 'passes', tree.run('status', '--ci').status === 0, status.healthy);
}

function toolsAgree(tree) {
  const harness = tree.agent.id;
  const commands = {
    loadout_diagnose: [{}],
    loadout_status: [{}, 'status'],
    loadout_detect: [{}, 'detect'],
    loadout_insights: [{}, 'insights', '--usage'],
    loadout_consolidate_preview: [{}, 'instructions'],
    loadout_context: [{ harness }, 'context', '--harness', harness],
  };
  const path = relative(project, tree.cwd) || '.';
  const requests = Object.entries(commands).map(([name, [given]]) =>
    JSON.stringify({ jsonrpc: '2.0', id: name, method: 'tools/call', params: { name, arguments: { ...given, path } } }));
  for (const line of run(project, ['mcp', '--allow-user-scope'], requests.join('\n')).stdout.trim().split('\n')) {
    const { id: name, result } = JSON.parse(line);
    const answer = JSON.parse(result.content[0].text);
    // The server says so when it leaves something out, as it does behind a link out of its workspace.
    if (answer.truncated || answer.loadout_degraded) continue;
    if (name === 'loadout_diagnose') {
      diagnosisAgrees(tree, answer);
      continue;
    }
    // Hints name paths from the current folder, so the command runs where the server does.
    const printed = JSON.parse(run(project, [...commands[name].slice(1), '--root', path, '--json']).stdout);
    for (const [key, value] of Object.entries(printed)) agree(name, key, answer[key], value);
  }
}

function diagnosisAgrees(tree, diagnosis) {
  const verdicts = findings => sorted(findings.map(finding => `${finding.severity} ${finding.check_id} ${finding.fingerprint}`));
  agree('loadout_diagnose: checks', 'findings', verdicts(diagnosis.checks), verdicts(tree.findings));
  if (tree.cwd === project) agree('loadout_diagnose: findings', 'those of status', diagnosis.findings, tree.json('status').findings);
}

const RULES = [
  listAgreesWithItself, scanAgreesWithList, reportsAgree, pageAgrees, showAgrees, detectAgrees, tokensAgree, contextAgrees, whyAgrees,
  consequencesAgree, pluginsAgree, whyPathAgrees, explainAgrees, unusedAgrees, insightsAgree, instructionsAgree,
  previewAgrees, catalogAgrees, statusAgrees, toolsAgree,
];

for (seed = Number(firstSeed); seed < Number(firstSeed) + Number(trees); seed++) {
  const tree = new Tree(seed);
  for (const rule of RULES) {
    try {
      rule(tree);
    } catch (error) {
      agree(`${rule.name}: gets an answer`, 'an exception', error.message, '');
    }
  }
}
for (const [rule, { example, count }] of contradictions) console.log(`${rule} (${count} of ${comparisons.get(rule)}): ${example}`);
console.log(`${sum([...comparisons.values()])} comparisons under ${comparisons.size} rules.`);
process.exitCode = contradictions.size ? 1 : 0;
