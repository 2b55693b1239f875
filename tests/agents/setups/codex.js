import { join } from 'node:path';
import { absolute, setting } from '../trees/maker.js';

/** @typedef {import('./maker.js').SetupMaker} SetupMaker */

const USER = 'home/.codex/config.toml';
const SETTINGS = [USER, './.codex/config.toml'];
const SOUND = { hide_agent_reasoning: true, 'history.persistence': 'none', future_key: 1, 'tui.model': 'x', project_doc_max_bytes: 900, project_doc_fallback_filenames: ['CLAUDE.md'] };
const FAULTY = { hide_agent_reasoning: 'yes', sandbox_mode: 'full', project_doc_max_bytes: '900', 'history.persistence': 'all', model_instructions_file: 'none.md', approval_policy: 'always', 'mcp_servers.docs.enabled': false };
const EVENTS = { SessionStart: ['startup', 'startup|resume'], UserPromptSubmit: [], PreToolUse: ['Bash', 'Bash', '*', '', 'Edit|Bash', 'bash'], Stop: [] };
const SUBAGENT_KEYS = ['model_reasoning_effort = "low"', 'sandbox_mode = "read-only"', 'model = "unknown-model"', 'color = "red"', 'tools = ["Read"]', 'broken = '];

/** @param {SetupMaker} m @param {string} folder @returns {import('../tree.js').Part} */
function subagent(m, folder) {
  const { random } = m;
  const tag = m.tag();
  const required = [`name = "${m.subagentName(tag)}"`, `description = "${m.description(tag)}"`, 'developer_instructions = "Body."'];
  const lines = [...required.filter(() => random.chance(92)), random.chance(35) ? random.pick(SUBAGENT_KEYS) : ''];
  return { path: join(folder, random.rarely(10, ['', 'team']), tag + random.rarely(8, ['.toml', '.md'])), text: `${lines.join('\n')}\n`, kind: 'subagent', tag };
}

// The hooks run without review here, so one that loadout says awaits its review counts as loaded.
export const HOOK_STATES = ['loaded', 'untrusted'];

/** @param {SetupMaker} m */
export function grow(m) {
  const { random } = m;
  const isTrusted = random.chance(85);
  m.ground.push(setting(USER, 'skills.bundled.enabled', false));
  if (isTrusted) m.ground.push(...[m.project, m.cwd].map((folder) => setting(USER, ['projects', absolute(folder), 'trust_level'], 'trusted')));
  m.addSkills(['./.agents/skills', 'home/.agents/skills']);
  m.addSettings(SETTINGS, SOUND, FAULTY, 20);
  m.repeat(1, 4, () => m.hook(m.place(['home/.codex/hooks.json', ...(isTrusted ? ['./.codex/hooks.json'] : [])]), EVENTS, ['preToolUse', 'BeforeTool']));
  m.repeat(0, 5, () => subagent(m, m.place(['./.codex/agents', 'home/.codex/agents'])));
  m.repeat(1, 4, () => m.instructions(m.place(['./AGENTS.md', './AGENTS.md', './AGENTS.override.md', 'home/.codex/AGENTS.md', './CLAUDE.md', './below/AGENTS.md'])));
  m.maybe(8, () => ({ path: m.place(['./AGENTS.override.md', 'home/.codex/AGENTS.override.md']), text: '' }));
  m.maybeBlemish(/hooks\.json$/, ['comma']);
}
