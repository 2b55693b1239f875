import { absolute, setting } from '../trees/maker.js';

/** @typedef {import('./maker.js').SetupMaker} SetupMaker */

const USER = 'home/.copilot/settings.json';
const CLAUDE_EVENTS = { SessionStart: [], UserPromptSubmit: [], PreToolUse: ['Bash', '*'], Stop: [] };
const SUBAGENT_KEYS = ['tools: [read]', 'tools: Read, Grep', 'tools: [nothing]', 'color: red', 'model: unknown-model'];
const RULE_KEYS = ['applyTo: "**"', 'applyTo: "**/*"', 'applyTo: "src/**"', 'applyTo: "src/**,*.ts"\ndescription: For the sources', 'applyTo: ["*.ts", "*.js"]', 'applyTo: **/*.ts', 'applyto: "src/**"', 'description: A rule'];

/** A hook in Copilot's own, flat form. @param {SetupMaker} m @param {string} path */
function flatHook(m, path) {
  const { random } = m;
  const event = random.rarely(10, [random.pick(['sessionStart', 'userPromptSubmitted', 'preToolUse', 'sessionEnd']), 'preTooluse', 'BeforeTool']);
  const hook = { type: 'command', bash: m.hookCommand(), ...random.rarely(25, [{}, { timeoutSec: 30 }, { timeoutSec: '30' }, { type: undefined }, { note: 'x' }]) };
  return [setting(path, ['hooks', event], [hook]), ...(random.chance(80) ? [setting(path, 'version', 1)] : [])];
}

/** @param {SetupMaker} m */
export function grow(m) {
  const { random } = m;
  m.ground.push(setting('home/.copilot/config.json', 'trustedFolders', [absolute(m.project)]));
  const skills = m.addSkills(['./.github/skills', './.agents/skills', 'home/.copilot/skills']);
  m.maybe(50, () => setting(USER, 'disabledSkills', [random.pick(skills)]));
  m.addSettings([USER], { banner: 'never', beep: false, futureKey: 1 }, { banner: 5, beep: 'no' }, 25);
  m.repeat(1, 4, () => flatHook(m, m.place(['./.github/hooks/a.json', './.github/hooks/b.json', 'home/.copilot/hooks/a.json'])));
  m.repeat(0, 2, () => m.hook(m.place(['./.claude/settings.json', './.github/hooks/c.json']), CLAUDE_EVENTS, ['BeforeTool']));
  m.repeat(1, 6, () => m.subagent(m.place(['./.github/agents', './.github/agents', 'home/.copilot/agents', './.claude/agents', 'home/.claude/agents']), SUBAGENT_KEYS, ['.agent.md', '.md']));
  m.repeat(1, 4, () => m.instructions(m.place(['./AGENTS.md', './CLAUDE.md', './GEMINI.md', './.github/copilot-instructions.md', 'home/.copilot/copilot-instructions.md', './below/AGENTS.md'])));
  m.repeat(0, 4, () => m.rule(m.place(['./.github/instructions', './.github/instructions', 'home/.copilot/instructions']), ['.instructions.md', '.md'], RULE_KEYS));
  m.maybeBlemish(/(copilot\/settings|hooks\/.)\.json$/, ['bom', 'comment', 'comma']);
}
