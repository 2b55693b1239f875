import { absolute, setting } from '../trees/maker.js';

/** @typedef {import('./maker.js').SetupMaker} SetupMaker */

const USER = 'home/.claude/settings.json';
const SETTINGS = [USER, './.claude/settings.json', './.claude/settings.json', './.claude/settings.local.json'];
const SOUND = { cleanupPeriodDays: 30, 'env.A': 1, 'permissions.deny': ['Read(.env)', 'read(x)'], futureKey: true, theme: 5, spinnerTipsEnabled: false, effortlevel: 'x' };
const FAULTY = {
  cleanupPeriodDays: '30', model: null, 'permissions.defaultMode': 'ask', 'permissions.allow': 'Bash', respectGitignore: 'true', env: ['A=b'], statusLine: 'date',
  'skillOverrides.x': 'disabled', autoUpdatesChannel: 'beta', disableAllHooks: true,
};
const MATCHERS = ['Bash', 'Bash', 'Edit|Bash', 'Edit, Bash', '*', '', 'Ba.*', 'bash', 'Bas', 'Bash(true)', 'tool == "Bash"'];
const EVENTS = { SessionStart: ['startup', 'startup|resume', 'start'], UserPromptSubmit: [], PreToolUse: MATCHERS, PostToolUse: MATCHERS, Stop: ['x'] };
const STRAYS = ['preToolUse', 'BeforeTool', 'OnStop'];
const SUBAGENT_KEYS = ['tools: Read, Grep', 'tools: [Read, Bash]', 'tools: Read Grep', 'tools: []', 'tools: read', 'disallowedTools: Write, Edit', 'allowed-tools: Read', 'color: mauve', 'model: haiku'];
const RULE_KEYS = ['paths: src/**', 'paths:\n  - "src/**/*.ts"', 'paths: **/*.ts', 'paths: "**"', 'paths: []', 'globs: "*.ts"', 'paths:\n  - **/*.ts', 'paths: ./src/**', 'description: A rule'];

/** @param {SetupMaker} m */
function addPlugin(m) {
  const market = 'home/.claude/plugins/marketplaces/market';
  const catalog = `${market}/.claude-plugin/marketplace.json`;
  const folder = 'home/.claude/plugins/cache/market/kit/1.0.0';
  const known = { source: { source: 'github', repo: 'example/market' }, installLocation: absolute(market), lastUpdated: '2026-01-01T00:00:00.000Z' };
  m.add(
    setting('home/.claude/plugins/known_marketplaces.json', 'market', known),
    setting(catalog, 'name', 'market'), setting(catalog, 'owner.name', 'example'), setting(catalog, 'plugins', [{ name: 'kit', source: './kit' }]),
    setting('home/.claude/plugins/installed_plugins.json', 'version', 2),
    setting('home/.claude/plugins/installed_plugins.json', ['plugins', 'kit@market'], [{ scope: 'user', installPath: absolute(folder), version: '1.0.0' }]),
    { path: `${market}/kit/README.md`, text: '' }, setting(`${folder}/.claude-plugin/plugin.json`, 'name', 'kit'),
    setting(USER, ['enabledPlugins', 'kit@market'], true),
  );
  m.add(m.soundSkill(`${folder}/skills`));
  m.repeat(0, 2, () => m.subagent(`${folder}/agents`, SUBAGENT_KEYS));
  m.repeat(0, 2, () => m.hook(`${folder}/hooks/hooks.json`, EVENTS, STRAYS));
}

/** @param {SetupMaker} m */
export function grow(m) {
  const { random } = m;
  const skills = m.addSkills(['./.claude/skills', 'home/.claude/skills']);
  m.maybe(40, () => setting(m.place(SETTINGS), ['skillOverrides', random.pick(skills)], 'off'));
  m.addSettings(SETTINGS, SOUND, FAULTY, 35);
  m.repeat(1, 5, () => m.hook(m.place(random.rarely(8, [SETTINGS, ['./.claude/hooks.json']])), EVENTS, STRAYS));
  m.repeat(1, 6, () => m.subagent(m.place(random.rarely(8, [['./.claude/agents', 'home/.claude/agents'], ['./.claude/agent']])), SUBAGENT_KEYS));
  m.repeat(1, 4, () => m.instructions(m.place(['./CLAUDE.md', './CLAUDE.md', './.claude/CLAUDE.md', './CLAUDE.local.md', './AGENTS.md', 'home/.claude/CLAUDE.md', './claude.md', './below/CLAUDE.md'])));
  m.repeat(0, 3, () => m.rule(m.place(['./.claude/rules', './.claude/rules', 'home/.claude/rules']), ['.md', '.mdc'], RULE_KEYS));
  m.maybe(25, () => [
    ...m.instructions(m.place(['./.claude/output-styles/terse.md', 'home/.claude/output-styles/terse.md']), '---\nname: terse\ndescription: Brief\n---\n', 6),
    setting(m.place(SETTINGS), 'outputStyle', 'terse'),
  ]);
  if (random.chance(35)) addPlugin(m);
  m.maybeBlemish(/\.claude\/settings.*\.json$/, ['bom', 'comment', 'comma']);
}
