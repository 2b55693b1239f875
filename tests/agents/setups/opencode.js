import { setting } from '../trees/maker.js';

const SETTINGS = ['home/.config/opencode/opencode.json', './opencode.json', './opencode.jsonc'];
const SOUND = { autoupdate: false, share: 'disabled', snapshot: false, futureKey: 1, username: 'dev' };
const FAULTY = { share: 'never', snapshot: 'no', instructions: 'docs/style.md', username: '{file:none.txt}', 'mcp.docs': { command: 'true' }, 'permission.bash': 'yes' };
const SUBAGENT_KEYS = ['mode: subagent', 'mode: subagent', 'mode: all', 'mode: primary', 'tools:\n  write: false', 'color: "#22aa44"', 'temperature: 0.1', 'model: mock/other', 'disable: true', 'hidden: true'];
const FATAL_KEYS = ['color: red', 'tools: Read, Grep', 'mode: helper'];

/** It has no hooks but those written as plugins. @param {import('./maker.js').SetupMaker} m */
export function grow(m) {
  const { random } = m;
  const skills = m.addSkills(['./.opencode/skills', './.agents/skills', 'home/.config/opencode/skills']);
  m.maybe(30, () => setting(m.place(SETTINGS), ['permission', 'skill', random.pick(skills)], 'deny'));
  m.addSettings(SETTINGS, SOUND, FAULTY, 15);
  const folders = ['./.opencode/agents', './.opencode/agent', 'home/.config/opencode/agents', './.claude/agents'];
  m.repeat(1, 6, () => m.subagent(m.place(folders), random.chance(8) ? FATAL_KEYS : SUBAGENT_KEYS));
  m.repeat(1, 4, () => m.instructions(m.place(['./AGENTS.md', './AGENTS.md', './CLAUDE.md', 'home/.config/opencode/AGENTS.md', 'home/.claude/CLAUDE.md', './below/AGENTS.md'])));
  m.maybe(35, () => [setting(m.place(SETTINGS), 'instructions', [random.pick(['rules/*.md', 'rules/style.md'])]), ...m.instructions(m.place(['./rules/style.md']))]);
  m.maybeBlemish(/opencode\.jsonc?$/, ['bom', 'comment', 'comma']);
}
