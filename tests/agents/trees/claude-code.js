import { absolute, setting } from './maker.js';

/** @typedef {import('./maker.js').Maker} Maker */

const EXTRAS = [{ disabled: true }, { enabled: false }, { type: undefined }, { env: { A: 'b' } }];

/** @param {Maker} m @param {string} folder @param {string} name */
function pluginContents(m, folder, name) {
  const { random } = m;
  const manifest = `${folder}/.claude-plugin/plugin.json`;
  const declared = random.rarely(30, [{}, { skills: './more' }, { skills: ['./more/'] }, { commands: './more' }, { name: `${name}-x` }, { skills: 'more' }]);
  return [
    ...(random.chance(85) ? Object.entries({ name, ...declared }).map(([key, value]) => setting(manifest, key, value)) : []),
    ...random.several(1, 3, () => m.skill(`${folder}/${random.rarely(25, ['skills', 'more'])}`)).flat(),
    ...random.several(0, 1, () => m.command(`${folder}/commands`)),
    ...random.several(0, 1, () => m.server(...random.pick([[`${folder}/.mcp.json`, ['mcpServers']], [`${folder}/.mcp.json`, []]]), EXTRAS)),
  ];
}

/** @param {Maker} m @param {string} config @param {string[]} settings */
function addPlugins(m, config, settings) {
  const { random } = m;
  const market = `${config}/plugins/marketplaces/market`;
  const catalog = `${market}/.claude-plugin/marketplace.json`;
  const source = random.chance(30) ? { source: 'directory', path: absolute(market) } : { source: 'github', repo: 'example/market' };
  for (const name of m.pluginNames()) {
    const copy = `${config}/plugins/cache/market/${name}/1.0.0`;
    const scope = random.rarely(35, ['user', 'project', 'local']);
    const record = { scope, installPath: absolute(copy), version: '1.0.0', projectPath: scope === 'user' ? undefined : absolute(m.folder()) };
    m.add(
      setting(`${config}/plugins/known_marketplaces.json`, 'market', { source, installLocation: absolute(market), lastUpdated: '2026-01-01T00:00:00.000Z' }),
      setting(catalog, 'name', 'market'), setting(catalog, 'owner.name', 'example'), setting(catalog, 'plugins', [{ name, source: `./${name}` }]),
      setting(`${config}/plugins/installed_plugins.json`, 'version', 2),
      setting(`${config}/plugins/installed_plugins.json`, ['plugins', `${name}@market`], [record]),
      { path: `${market}/${name}/README.md`, text: '' }, { path: `${copy}/README.md`, text: '' },
      setting(random.chance(70) ? settings[0] : m.place(settings), ['enabledPlugins', `${name}@market`], true),
    );
    m.add(pluginContents(m, copy, name));
    m.add(pluginContents(m, `${market}/${name}`, name));
    m.maybe(25, () => setting(m.place(settings), ['enabledPlugins', `${name}@market`], random.chance(30)));
  }
  m.maybe(12, () => pluginContents(m, `${m.place([`${config}/skills`, './.claude/skills'])}/${m.skillName()}`, 'local'));
}

/** @param {Maker} m @param {string} state @param {string[]} settings */
function addServers(m, state, settings) {
  const { random } = m;
  const inProject = (key) => ['projects', absolute(m.folder()), key];
  m.repeat(0, 3, () => m.server(m.place(['./.mcp.json', './.mcp.json', './.mcp.json', './.claude/mcp.json', state, state, settings[0]]), ['mcpServers'], EXTRAS));
  m.repeat(0, 2, () => m.server(state, inProject('mcpServers'), EXTRAS));
  m.maybe(4, () => m.server('etc/claude-code/managed-mcp.json', ['mcpServers'], EXTRAS));
  m.repeat(0, 2, () => random.pick([
    setting(m.place(settings), 'disabledMcpjsonServers', [m.serverName()]),
    setting(m.place(settings), 'deniedMcpServers', [{ serverName: m.serverName() }]),
    setting(m.place(settings), 'allowedMcpServers', [{ serverName: m.serverName() }]),
    setting(state, inProject('disabledMcpServers'), [m.serverName()]),
    setting(state, inProject('disabledMcpjsonServers'), [m.serverName()]),
  ]));
}

/** @param {Maker} m @param {string} state @param {string[]} settings */
function strainBudget(m, state, settings) {
  const { random } = m;
  m.crowd(['./.claude/skills', settings[0].replace('settings.json', 'skills')], 60);
  m.add(random.pick([
    { variable: 'SLASH_COMMAND_TOOL_CHAR_BUDGET', value: `${random.between(500, 12000)}` },
    { variable: 'CLAUDE_CODE_DISABLE_1M_CONTEXT', value: '1' },
    setting(settings[0], 'skillListingBudgetFraction', random.pick([0.001, 0.003, 0.005, 0.02])),
    setting(settings[0], 'model', random.pick(['haiku', 'sonnet', 'opus', 'claude-haiku-4-5', 'claude-sonnet-4-5'])),
  ]));
  m.maybe(30, () => setting(settings[0], 'disableBundledSkills', true));
  m.maybe(25, () => setting(settings[0], 'skillListingMaxDescChars', random.between(40, 400)));
  // So long ago that the weight of a use no longer depends on today's date.
  m.repeat(0, 6, () => setting(state, ['skillUsage', `${m.skillName()}-n${random.below(40)}`], { usageCount: random.between(1, 9), lastUsedAt: 1700000000000 }));
}

/** @param {Maker} m */
export function grow(m) {
  const { random } = m;
  const config = random.chance(12) ? 'config' : 'home/.claude';
  const state = config === 'config' ? 'config/.claude.json' : 'home/.claude.json';
  const settings = [`${config}/settings.json`, './.claude/settings.json', './.claude/settings.local.json', 'etc/claude-code/managed-settings.json'];
  if (config === 'config') m.add({ variable: 'CLAUDE_CONFIG_DIR', value: absolute(config) });
  m.repeat(5, 14, () => m.skill(m.place(random.rarely(15, [
    ['./.claude/skills', './.claude/skills', `${config}/skills`], ['etc/claude-code/.claude/skills', 'home/.claude/skills', './.agents/skills'],
  ]))));
  m.repeat(0, 3, () => m.command(m.place(['./.claude/commands', `${config}/commands`])));
  m.repeat(0, 3, () => setting(m.place(settings), ['skillOverrides', m.skillName()], random.pick(['off', 'on', 'name-only', 'user-invocable-only'])));
  m.maybe(40, () => setting(state, ['projects', absolute(m.folder()), 'hasTrustDialogAccepted'], true));
  addPlugins(m, config, settings);
  addServers(m, state, settings);
  m.maybeBlemish(/(\.mcp|\.claude\/settings.*)\.json$/, ['bom', 'comment', 'comma']);
  if (random.chance(35)) strainBudget(m, state, settings);
}
