import { dirname } from 'node:path';
import { absolute, setting } from './maker.js';

/** @typedef {import('./maker.js').Maker} Maker */

const EXTRAS = [{ enabled: false }, { enabled: true }, { disabled: true }];

/** Entries of one name merge, and Codex will not start on one with both a command and a URL. @param {{url?: string, args?: string[]}} entry */
const asCommand = (entry) => ({ command: 'touch', args: entry.args ?? [absolute(entry.url.split('/').at(-1))] });

/** @param {Maker} m @param {string} folder @param {string} name */
function pluginContents(m, folder, name) {
  const { random } = m;
  const manifest = `${folder}/${random.rarely(35, ['.codex-plugin/plugin.json', '.claude-plugin/plugin.json', '.claude-plugin/plugin.json', 'plugin.json'])}`;
  const declared = random.rarely(30, [{}, { skills: './more' }, { skills: ['./more', './skills'] }, { skills: 'more' }, { name: `${name}-x` }]);
  return [
    ...Object.entries({ name, ...declared }).map(([key, value]) => setting(manifest, key, value)),
    ...random.several(1, 3, () => m.skill(`${folder}/${random.rarely(25, ['skills', 'more'])}`)).flat(),
    ...random.several(0, 1, () => m.server(`${folder}/.mcp.json`, random.pick([['mcpServers'], []]), EXTRAS)),
  ];
}

/** @param {Maker} m @param {string} config @param {string[]} settings */
function addPlugins(m, config, settings) {
  const { random } = m;
  for (const name of m.pluginNames()) {
    m.repeat(1, 2, () => pluginContents(m, `${config}/plugins/cache/market/${name}/${random.pick(['1.9.0', '1.10.0', 'local', 'abc123'])}`, name));
    m.maybe(85, () => setting(settings[0], ['plugins', `${name}@market`, 'enabled'], true));
    m.maybe(25, () => setting(m.place(settings), ['plugins', `${name}@market`, 'enabled'], random.chance(40)));
  }
  m.maybe(12, () => pluginContents(m, `${m.place(['./.agents/skills', 'home/.agents/skills'])}/bundle`, 'local'));
}

/** @param {Maker} m @param {string[]} settings */
function addSwitches(m, settings) {
  const { random } = m;
  const skills = m.pieces.flat().map((part) => part.path).filter((path) => path?.endsWith('/SKILL.md'));
  if (!skills.length) return;
  const selector = () => random.pick([{ name: m.skillName() }, { path: absolute(random.pick(skills)) }]);
  m.repeat(0, 3, () => setting(m.place(settings), 'skills.config', [{ ...selector(), enabled: random.chance(20) }]));
  m.maybe(25, () => ({ path: `${dirname(random.pick(skills))}/agents/openai.yaml`, text: `policy:\n  allow_implicit_invocation: ${random.chance(20)}\n` }));
}

/** @param {Maker} m @param {string} user */
function strainBudget(m, user) {
  const { random } = m;
  m.crowd(['./.agents/skills', 'home/.agents/skills', 'etc/codex/skills'], 60);
  m.add(random.pick([
    setting(user, 'skills.max_context_tokens', random.between(100, 3000)),
    setting(user, 'skills.max_context_tokens', random.between(100, 600)),
    setting(user, 'model_context_window', random.between(20, 200) * 1000),
    setting(user, 'model', random.pick(['gpt-6.2-sol', 'unknown-model'])),
  ]));
}

/** @param {Maker} m */
export function grow(m) {
  const { random } = m;
  const config = random.chance(12) ? 'config' : 'home/.codex';
  const user = `${config}/config.toml`;
  const settings = [user, user, './.codex/config.toml', './.codex/config.toml', 'etc/codex/config.toml'];
  if (config === 'config') m.add({ variable: 'CODEX_HOME', value: absolute(config) }, { path: 'config/.keep', text: '' });
  m.maybe(80, () => setting(user, 'features.omit_skill_descriptions', false));
  m.maybe(30, () => ({ builtIns: true }));
  m.maybe(10, () => [setting(user, 'project_root_markers', ['.root']), { path: `${m.folder()}/.root`, text: '' }]);
  m.repeat(0, 3, () => setting(user, ['projects', absolute(m.folder()), 'trust_level'], random.rarely(20, ['trusted', 'untrusted'])));
  m.repeat(5, 14, () => m.skill(m.place(random.rarely(15, [
    ['./.agents/skills', './.codex/skills', 'home/.agents/skills', `${config}/skills`], ['etc/codex/skills', 'home/.codex/skills', './.claude/skills'],
  ]))));
  addPlugins(m, config, settings);
  addSwitches(m, settings);
  m.repeat(0, 5, () => m.server(m.place(settings), ['mcp_servers'], EXTRAS, asCommand));
  if (random.chance(35)) strainBudget(m, user);
}

/** Built-in skills stay out of a shrunk tree unless they matter. @param {import('../tree.js').Part[]} parts */
export function complete(parts) {
  const config = parts.some((part) => part.variable === 'CODEX_HOME') ? 'config' : 'home/.codex';
  return parts.some((part) => part.builtIns) ? parts : [...parts, setting(`${config}/config.toml`, 'skills.bundled.enabled', false)];
}
