// Compares loadout with the real agents on random trees. check.sh starts it, inside the sandbox.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { checkLaunches } from './launches.js';
import { Random } from './random.js';
import { loadAgent, record, recordSetup } from './record.js';
import { SetupMaker } from './setups/maker.js';
import { shrink } from './shrink.js';
import { checkSwitches } from './switches.js';
import { ROOT } from './tree.js';
import { Maker } from './trees/maker.js';

/** @typedef {import('./record.js').Agent} Agent @typedef {import('./tree.js').Tree} Tree @typedef {keyof KINDS} Kind */

const EVERY_AGENT = ['claude-code', 'codex', 'copilot', 'gemini-cli', 'opencode', 'pi'];
const COUNTED = { listed: 'skills', servers: 'servers', subagent_files: 'subagents', instructions: 'instruction files', hooks: 'hooks' };

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    loadout: { type: 'string' },
    replayer: { type: 'string' },
    kinds: { type: 'string', default: 'skills setups switches launches' },
    seed: { type: 'string', default: '1' },
    trees: { type: 'string', default: '100' },
    shrink: { type: 'string', default: '5' },
  },
});

/** @param {string} first Its first argument @param {string} input */
function askReplayer(first, input) {
  writeFileSync('/tmp/input', input);
  return execFileSync(options.replayer, [first, '/tmp/input'], { encoding: 'utf8' });
}

/** The test suite's own comparison, so that a saved case fails there just as it did here. @param {object} scenario */
const differences = (scenario) => askReplayer(options.loadout, JSON.stringify(scenario)).split('\n').filter(Boolean);

/** Without the figures, which change as a tree shrinks. @param {string} difference */
const gist = (difference) => difference.replace(/ \(.*\)$/, '');

const KINDS = {
  skills: {
    /** @param {Agent} agent @param {number} seed @returns {Tree} */
    grow(agent, seed) {
      const maker = new Maker(new Random(`${agent.id} ${seed}`));
      agent.grow(maker);
      return maker;
    },
    /** @param {Agent} agent @param {Tree} tree @param {string} [difference] All that is asked about, if given */
    record(agent, tree, difference) {
      const question = difference?.includes(' server ') && agent.questions.servers ? 'servers' : 'skills';
      return record(agent, tree, difference ? [question] : Object.keys(agent.questions));
    },
  },
  setups: {
    /** @param {Agent} agent @param {number} seed @returns {Tree} */
    grow(agent, seed) {
      const maker = new SetupMaker(new Random(`${agent.id} set-up ${seed}`));
      agent.setups.grow(maker);
      return maker;
    },
    /** @param {Agent} agent @param {Tree} tree */
    record: (agent, tree) => recordSetup(agent, tree, (text) => Number(askReplayer('--count', text))),
  },
};

/** @param {Agent} agent @param {Kind} kind @param {Tree} tree @param {string} difference @param {string} name */
async function saveShrunk(agent, kind, tree, difference, name) {
  const recordWith = (pieces) => KINDS[kind].record(agent, { ...tree, pieces }, difference);
  const stillFails = (pieces) => recordWith(pieces).then((scenario) => differences(scenario).map(gist).includes(difference), () => false);
  const scenario = await recordWith(await shrink(tree.pieces, difference.split(' ').at(-1), stillFails));
  if (!difference.startsWith('cost of the frame')) delete scenario.frame;
  appendFileSync('/output/found.jsonl', `${JSON.stringify({ name, ...scenario })}\n`);
  console.log(`  saved with ${Object.keys({ ...scenario.files, ...scenario.symlinks }).length} files`);
}

/** @param {any[]} scenarios */
function summary(scenarios) {
  const counts = Object.entries(COUNTED).map(([key, noun]) => [scenarios.flatMap((scenario) => scenario[key] ?? []).length, noun]);
  counts.push([scenarios.filter(({ starts }) => starts === false).length, 'refusals to start']);
  return counts.filter(([count]) => count).map((count) => count.join(' ')).join(', ');
}

/** @param {Agent} agent @param {Kind} kind @returns {Promise<boolean>} Whether every tree was answered, and alike */
async function check(agent, kind) {
  const counts = { agree: 0, disagree: 0, unanswered: 0 };
  const scenarios = [];
  for (let seed = Number(options.seed); seed < Number(options.seed) + Number(options.trees); seed++) {
    const name = `${agent.id}/${kind}-${seed}`;
    const tree = KINDS[kind].grow(agent, seed);
    const scenario = await KINDS[kind].record(agent, tree).catch((error) => console.log(`${name}: no answer: ${error.message}`));
    const found = scenario ? differences(scenario) : [];
    counts[!scenario ? 'unanswered' : found.length ? 'disagree' : 'agree']++;
    if (!scenario) continue;
    scenarios.push(scenario);
    writeFileSync(`/output/trees/${agent.id}-${kind}-${seed}.json`, JSON.stringify({ name, ...scenario }));
    if (!found.length) continue;
    console.log(`${name}: ${found.slice(0, 5).join('; ')}${found.length > 5 ? `; and ${found.length - 5} more` : ''}`);
    if (counts.disagree <= Number(options.shrink)) await saveShrunk(agent, kind, tree, gist(found[0]), name);
  }
  console.log(`${agent.id} ${agent.version}, ${kind}: ${counts.agree} of ${options.trees} trees agree, ${counts.disagree} disagree, ` +
    `${counts.unanswered} got no answer; ${summary(scenarios)}`);
  return counts.agree === Number(options.trees);
}

/** The sandbox's /etc is empty, and its agents' folders lead into the tree. */
function furnishSandbox() {
  writeFileSync('/etc/passwd', `user:x:${process.getuid()}:${process.getgid()}::${ROOT}/home:/bin/sh\n`);
  for (const folder of ['claude-code', 'codex', 'gemini-cli']) symlinkSync(`${ROOT}/etc/${folder}`, `/etc/${folder}`);
  mkdirSync('/output/trees', { recursive: true });
}

const kinds = options.kinds.split(' ');
const OTHER_KINDS = { switches: checkSwitches, launches: checkLaunches };
const everyKind = Object.keys({ ...KINDS, ...OTHER_KINDS });
const areCounts = Number(options.trees) > 0 && Number(options.seed) >= 0 && Number(options.shrink) >= 0;
if (!areCounts || chosen.some((id) => !EVERY_AGENT.includes(id)) || kinds.some((kind) => !everyKind.includes(kind))) {
  console.error(`The seed and the counts must be numbers, the kinds among: ${everyKind.join(' ')}, and the agents among: ${EVERY_AGENT.join(' ')}`);
  process.exit(2);
}
furnishSandbox();
for (const id of chosen.length ? chosen : EVERY_AGENT) {
  const agent = await loadAgent(id);
  for (const kind of kinds.filter((one) => ['skills', 'launches'].includes(one) || agent.setups)) {
    const agrees = kind in OTHER_KINDS ? await OTHER_KINDS[kind](agent, options.loadout) : await check(agent, kind);
    if (!agrees) process.exitCode = 1;
  }
}
