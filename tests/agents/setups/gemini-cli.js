import { absolute, setting } from '../trees/maker.js';

const SETTINGS = ['home/.gemini/settings.json', './.gemini/settings.json'];
const SOUND = { 'ui.hideTips': true, 'general.vimMode': false, futureKey: 1, contextFileName: 'AGENTS.md', 'context.fileName': ['AGENTS.md', 'GEMINI.md'] };
const FAULTY = { 'ui.hideTips': 'yes', 'general.vimMode': 1, 'model.maxSessionTurns': 'many', 'hooksConfig.enabled': false };
const MATCHERS = ['read_file', 'read_file', 'read', '*', '', 'read_.*', 'Read', 'READ_FILE'];
const EVENTS = { SessionStart: ['startup'], BeforeAgent: [], BeforeTool: MATCHERS, AfterAgent: [] };
const SUBAGENT_KEYS = ['tools: [read_file]', 'tools: [Read]', 'tools: read_file', 'tools: [nothing]', 'color: red', 'model: unknown-model', 'max_turns: 5', 'kind: local'];

/** @param {import('./maker.js').SetupMaker} m */
export function grow(m) {
  const { random } = m;
  m.ground.push(setting('home/.gemini/trustedFolders.json', [absolute(m.project)], 'TRUST_FOLDER'));
  const skills = m.addSkills([`${m.cwd}/.gemini/skills`, `${m.cwd}/.agents/skills`, 'home/.gemini/skills']);
  m.maybe(40, () => setting(m.place(SETTINGS), 'skills.disabled', [random.pick(skills)]));
  m.addSettings(SETTINGS, SOUND, FAULTY, 25);
  m.repeat(1, 5, () => m.hook(m.place(SETTINGS), EVENTS, ['PreToolUse', 'beforeTool']));
  m.repeat(1, 6, () => m.subagent(m.place(['home/.gemini/agents', 'home/.gemini/agents', 'home/.gemini/agents', './.gemini/agents']), SUBAGENT_KEYS));
  m.repeat(1, 4, () => m.instructions(m.place(['./GEMINI.md', './GEMINI.md', 'home/.gemini/GEMINI.md', './AGENTS.md', './below/GEMINI.md'])));
  m.maybeBlemish(/settings\.json$/, ['comment', 'comma']);
}
