// Writes a project and a home folder that depend on a seed alone. The names come from a short list,
// so that copies, shadows and duplicates are common.
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const SKILL_NAMES = ['alder', 'birch', 'cedar', 'larch', 'maple'];
const SKILL_FOLDERS = [
  'proj/.claude/skills', 'proj/.claude/skills', 'proj/.agents/skills', 'proj/.agents/skills', 'proj/.cursor/skills',
  'proj/.gemini/skills', 'proj/.github/skills', 'proj/sub/.claude/skills', 'home/.claude/skills', 'home/.agents/skills',
];
const AGENT_MARKERS = ['home/.claude', 'home/.codex', 'home/.gemini', 'home/.copilot', 'home/.config/opencode', 'proj/.cursor'];

const skillText = (name, description, more = '') => `---\nname: ${name}\ndescription: ${description}\n${more}---\nSteps for ${name}.\n`;
const trigger = name => `Use when felling ${name} trees.`;

const SKILL_FORMS = [
  name => skillText(name, trigger(name)),
  name => `\uFEFF${skillText(name, trigger(name))}`,
  name => skillText(name, trigger(name)).replaceAll('\n', '\r\n'),
  name => skillText(`${name}-wood`, trigger(name)),
  name => skillText(name, `Fells ${name}.`),
  name => skillText(name, `Use when asked to "fell a tree" such as ${name}.`),
  name => skillText(name, `${trigger(name)} Steps: cut, split`),
  name => skillText(name, `${trigger(name)} ${'Mind the slope and the wind. '.repeat(70)}`),
  name => skillText(name, trigger(name), 'disable-model-invocation: true\n'),
  name => `---\nname: ${name}\n---\nNo description.\n`,
  name => `No frontmatter for ${name}.\n`,
];

const RULE = 'Run the tests before every commit.\n';
const INSTRUCTION_FILES = {
  'proj/CLAUDE.md': [RULE, `${RULE}@AGENTS.md\n`, `<!-- A comment that is not sent. -->\n${RULE}`],
  'proj/AGENTS.md': [`${RULE}Use tabs.\n`, 'Keep functions short and names plain.\n'.repeat(1000)],
  'proj/GEMINI.md': [RULE],
  'proj/sub/AGENTS.md': ['Use spaces here.\n'],
  'proj/.cursorrules': [RULE],
  'proj/.windsurfrules': [RULE],
  'proj/.github/copilot-instructions.md': [RULE],
  'proj/.claude/rules/style.md': [RULE, `---\npaths: "**/*"\n---\n${RULE}`, `---\npaths: "src/**"\n---\n${RULE}`],
  'proj/.cursor/rules/style.mdc': [`---\nalwaysApply: true\nglobs: "*.c"\n---\n${RULE}`, `---\nglobs: "*.c"\n---\n${RULE}`],
  'home/.claude/CLAUDE.md': ['Prefer small commits.\n'],
};

const hook = (command, more = {}) => [{ ...more, hooks: [{ type: 'command', command }] }];
const GUARD = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh';
const json = value => JSON.stringify(value, null, 2);
const subagent = (name, more = '') => `---\nname: ${name}\ndescription: Plans the felling.\n${more}---\nPlan.\n`;

/** Sound and broken forms of settings files, hooks and subagents. */
const SET_UP_FILES = {
  'proj/.claude/settings.local.json': [
    json({ hooks: { PreToolUse: hook(GUARD, { matcher: 'Bash' }), SessionStart: hook('echo hello') } }),
    json({ hooks: { PreToolUse: hook(GUARD, { matcher: 'bash' }), PreTooluse: hook('true') } }),
    json({ cleanupPeriodDays: '30', hooks: { Stop: hook('make') } }),
    json({ disableAllHooks: true, permisions: {} }),
    '{"hooks": ',
  ],
  'proj/.claude/hooks/guard.sh': ['#!/bin/sh\n'],
  'proj/.gemini/settings.json': [json({ hooks: { BeforeTool: hook('true') } }), '{,}'],
  'proj/.codex/config.toml': ['model = "m"\n', 'model = \n'],
  'proj/.codex/hooks.json': [json({ hooks: { SessionStart: hook('echo hello') } })],
  'proj/opencode.json': [json({ agent: { ranger: { description: 'Plans.', mode: 'subagent' } } }), json({ agent: 3 })],
  'proj/.claude/agents/ranger.md': [subagent('ranger'), subagent('ranger', 'tools: Read, Grep\n'), '---\nname: ranger\n---\nPlan.\n'],
  'home/.claude/agents/ranger.md': [subagent('ranger', 'allowed-tools: Read\n')],
  'proj/.github/agents/ranger.agent.md': [subagent('ranger'), 'No frontmatter.\n'],
};

function write(root, path, text) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), text);
}

function addSkills(random, root) {
  const folders = [];
  for (let count = random.between(2, 8); count > 0; count--) {
    const name = random.pick(SKILL_NAMES);
    const folder = `${random.pick(SKILL_FOLDERS)}/${name}`;
    if (folders.includes(folder)) continue;
    const twin = folders.find(other => other.endsWith(name));
    if (twin && random.chance(40)) {
      mkdirSync(dirname(join(root, folder)), { recursive: true });
      symlinkSync(random.rarely(15, [relative(dirname(folder), twin), '../gone']), join(root, folder));
    } else {
      write(root, `${folder}/${random.rarely(8, ['SKILL.md', 'skill.md'])}`, random.rarely(50, SKILL_FORMS)(name));
      if (random.chance(15)) write(root, `${folder}/scripts/run.sh`, `echo ${random.below(2)}\n`);
    }
    folders.push(folder);
  }
}

function addSettings(random, root) {
  for (const marker of AGENT_MARKERS) if (random.chance(45)) mkdirSync(join(root, marker), { recursive: true });
  for (const [path, texts] of Object.entries(INSTRUCTION_FILES)) if (random.chance(30)) write(root, path, random.pick(texts));
  const servers = JSON.stringify({ mcpServers: { wiki: { type: 'http', url: `${random.pick(['http', 'https'])}://wiki.example` } } });
  for (const path of ['proj/.mcp.json', 'proj/.cursor/mcp.json', 'home/.claude.json']) if (random.chance(25)) write(root, path, servers);
  if (random.chance(25)) write(root, 'proj/.claude/settings.json', JSON.stringify({ skillOverrides: { [random.pick(SKILL_NAMES)]: 'off' } }));
  if (random.chance(30)) write(root, 'home/.codex/config.toml', `[projects."${root}/proj"]\ntrust_level = "trusted"\n`);
  if (random.chance(25)) write(root, 'proj/loadout.toml', '[budget]\ncatalog_tokens_max = 20\n');
}

function addPlugin(random, root) {
  const folder = 'home/.claude/plugins/cache/shop/kit/1.0.0';
  write(root, `${folder}/.claude-plugin/plugin.json`, json({ name: 'kit' }));
  write(root, `${folder}/skills/oak/SKILL.md`, skillText('oak', trigger('oak')));
  write(root, `${folder}/agents/fitter.md`, subagent('fitter'));
  write(root, `${folder}/hooks/hooks.json`, json({ hooks: { [random.pick(['SessionStart', 'Stop'])]: hook('echo kit') } }));
  const installs = [{ scope: 'user', installPath: join(root, folder) }];
  write(root, 'home/.claude/plugins/installed_plugins.json', json({ version: 2, plugins: { 'kit@shop': installs } }));
  write(root, 'home/.claude/plugins/known_marketplaces.json', json({ shop: { source: { source: 'github', repo: 'example/shop' } } }));
  write(root, 'home/.claude/settings.json', json({ enabledPlugins: { 'kit@shop': random.chance(75) } }));
}

/** Half a year of sessions that used one skill, so that `audit --unused` gives verdicts. */
function addTraces(random, root) {
  const skill = random.pick(SKILL_NAMES);
  for (const days of [180, 60, 40, 20, 10, 5, 1]) {
    const message = { content: [{ type: 'tool_use', id: `call-${days}`, name: 'Skill', input: { skill } }] };
    const timestamp = new Date(Date.now() - days * 86400e3).toISOString();
    const record = { type: 'assistant', message, cwd: join(root, 'proj'), sessionId: `s${days}`, timestamp };
    write(root, `home/.claude/projects/p/s${days}.jsonl`, `${JSON.stringify(record)}\n`);
  }
}

function installSkill(random, root, loadout) {
  write(root, 'proj/vendor/willow/SKILL.md', skillText('willow', trigger('willow')));
  const agents = random.pick([['claude-code'], ['codex'], ['claude-code', 'codex']]);
  loadout('add', './vendor/willow', '--strategy', random.pick(['copy', 'symlink']), ...agents.flatMap(id => ['--harness', id]));
  const copy = join(root, 'proj', agents[0] === 'codex' ? '.agents' : '.claude', 'skills/willow');
  if (!existsSync(copy)) return;
  const change = random.pick(['none', 'edit', 'add', 'delete']);
  if (change === 'edit') appendFileSync(join(copy, 'SKILL.md'), 'Edited.\n');
  if (change === 'add') writeFileSync(join(copy, 'notes.md'), 'Added.\n');
  if (change === 'delete') rmSync(copy, { recursive: true });
}

/** `loadout` runs the program in root/proj. */
export function writeRandomProject(random, root, loadout) {
  for (const name of readdirSync(root)) rmSync(join(root, name), { recursive: true });
  for (const folder of ['home', 'proj/.git', 'proj/sub']) mkdirSync(join(root, folder), { recursive: true });
  addSkills(random, root);
  addSettings(random, root);
  for (const [path, texts] of Object.entries(SET_UP_FILES)) if (random.chance(30)) write(root, path, random.pick(texts));
  if (random.chance(30)) addPlugin(random, root);
  if (random.chance(40)) addTraces(random, root);
  if (random.chance(50)) installSkill(random, root, loadout);
}
