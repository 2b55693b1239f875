// Compares loadout with the real agents on random trees. check.sh starts it, inside the sandbox.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Random } from './random.js';
import { loadAgent, record } from './record.js';
import { shrink } from './shrink.js';
import { ROOT } from './tree.js';
import { Maker } from './trees/maker.js';

/** @typedef {import('./record.js').Agent} Agent @typedef {import('./tree.js').Tree} Tree */

const EVERY_AGENT = ['claude-code', 'codex', 'copilot', 'gemini-cli', 'opencode', 'pi'];

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    loadout: { type: 'string' },
    replayer: { type: 'string' },
    seed: { type: 'string', default: '1' },
    trees: { type: 'string', default: '100' },
    shrink: { type: 'string', default: '5' },
  },
});

/** The test suite's own comparison, so that a saved case fails there just as it did here. @param {object} scenario */
function differences(scenario) {
  writeFileSync('/tmp/scenario.json', JSON.stringify(scenario));
  return execFileSync(options.replayer, [options.loadout, '/tmp/scenario.json'], { encoding: 'utf8' }).split('\n').filter(Boolean);
}

/** @param {Agent} agent @param {number} seed @returns {Tree} */
function randomTree(agent, seed) {
  const maker = new Maker(new Random(`${agent.id} ${seed}`));
  agent.grow(maker);
  return { cwd: maker.cwd, pieces: maker.pieces };
}

/** @param {Agent} agent @param {Tree} tree @param {string} difference @param {string} name */
async function saveShrunk(agent, tree, difference, name) {
  const questions = [difference.includes(' server ') && agent.questions.servers ? 'servers' : 'skills'];
  const recordWith = (pieces) => record(agent, { ...tree, pieces }, questions);
  const stillFails = (pieces) => recordWith(pieces).then((scenario) => differences(scenario).includes(difference), () => false);
  const scenario = await recordWith(await shrink(tree.pieces, difference.split(' ').at(-1), stillFails));
  if (!difference.startsWith('cost of the frame')) delete scenario.frame;
  appendFileSync('/output/found.jsonl', `${JSON.stringify({ name, ...scenario })}\n`);
  console.log(`  saved with ${Object.keys({ ...scenario.files, ...scenario.symlinks }).length} files`);
}

/** @param {Agent} agent @returns {Promise<boolean>} Whether every tree was answered, and alike */
async function check(agent) {
  const counts = { agree: 0, disagree: 0, unanswered: 0, skills: 0, servers: 0 };
  for (let seed = Number(options.seed); seed < Number(options.seed) + Number(options.trees); seed++) {
    const name = `${agent.id}/seed-${seed}`;
    const tree = randomTree(agent, seed);
    const scenario = await record(agent, tree, Object.keys(agent.questions)).catch((error) => console.log(`${name}: no answer: ${error.message}`));
    const found = scenario ? differences(scenario) : [];
    counts[!scenario ? 'unanswered' : found.length ? 'disagree' : 'agree']++;
    counts.skills += scenario?.listed.length ?? 0;
    counts.servers += scenario?.servers.length ?? 0;
    if (!found.length) continue;
    console.log(`${name}: ${found.slice(0, 5).join('; ')}${found.length > 5 ? `; and ${found.length - 5} more` : ''}`);
    writeFileSync(`/output/trees/${agent.id}-${seed}.json`, JSON.stringify({ name, ...scenario }));
    if (counts.disagree <= Number(options.shrink)) await saveShrunk(agent, tree, found[0], name);
  }
  console.log(`${agent.id} ${agent.version}: ${counts.agree} of ${options.trees} trees agree, ${counts.disagree} disagree, ${counts.unanswered} got no answer; ` +
    `it listed ${counts.skills} skills and ${counts.servers} servers`);
  return counts.agree === Number(options.trees);
}

/** The sandbox's /etc is empty, and its agents' folders lead into the tree. */
function furnishSandbox() {
  writeFileSync('/etc/passwd', `user:x:${process.getuid()}:${process.getgid()}::${ROOT}/home:/bin/sh\n`);
  for (const folder of ['claude-code', 'codex', 'gemini-cli']) symlinkSync(`${ROOT}/etc/${folder}`, `/etc/${folder}`);
  mkdirSync('/output/trees', { recursive: true });
}

if (chosen.some((id) => !EVERY_AGENT.includes(id)) || !(Number(options.trees) > 0 && Number(options.seed) >= 0 && Number(options.shrink) >= 0)) {
  console.error(`The seed and the counts must be numbers, and the agents among: ${EVERY_AGENT.join(' ')}`);
  process.exit(2);
}
furnishSandbox();
for (const id of chosen.length ? chosen : EVERY_AGENT) if (!(await check(await loadAgent(id)))) process.exitCode = 1;
