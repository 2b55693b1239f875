import { absolute, setting } from './maker.js';

/** @typedef {import('./maker.js').Maker} Maker */

const EXTRAS = [{ disabled: true }, { enabled: false }, { type: undefined }, { tools: ['*'] }];

/** @param {Maker} m @param {string} folder @param {string} name */
function pluginContents(m, folder, name) {
  const { random } = m;
  const manifest = `${folder}/${random.pick(['plugin.json', '.claude-plugin/plugin.json', '.github/plugin/plugin.json'])}`;
  const declared = random.rarely(25, [{}, { skills: './more' }, { skills: ['more', 'skills'] }]);
  return [
    ...Object.entries({ name, ...declared }).map(([key, value]) => setting(manifest, key, value)),
    ...random.several(1, 3, () => m.skill(`${folder}/${random.rarely(25, ['skills', 'more'])}`)).flat(),
    ...random.several(0, 1, () => m.command(`${folder}/commands`)),
    ...random.several(0, 1, () => m.server(`${folder}/.mcp.json`, ['mcpServers'], EXTRAS)),
  ];
}

/** @param {Maker} m @param {string} config @param {string} name */
function addInstalledPlugin(m, config, name) {
  const folder = `${config}/installed-plugins/_direct/${name}`;
  const record = {
    name, marketplace: '', version: '1.0.0', installed_at: '2026-01-01T00:00:00.000Z', source: { source: 'local', path: absolute(`source/${name}`) },
    cache_path: absolute(folder), enabled: m.random.chance(80),
  };
  m.add(setting(`${config}/config.json`, 'installedPlugins', [record]), pluginContents(m, folder, name));
}

/** @param {Maker} m @param {string[]} settings @param {string} name */
function addMarketplacePlugin(m, settings, name) {
  const catalog = 'market/.github/plugin/marketplace.json';
  m.add(
    setting(catalog, 'name', 'market'), setting(catalog, 'owner.name', 'example'), setting(catalog, 'plugins', [{ name, source: `./${name}` }]),
    setting(settings[0], 'extraKnownMarketplaces.market.source', { source: 'directory', path: absolute('market') }),
    setting(m.place(settings), ['enabledPlugins', `${name}@market`], m.random.chance(85)),
    pluginContents(m, `market/${name}`, name),
  );
}

/** @param {Maker} m */
export function grow(m) {
  const { random } = m;
  const config = random.chance(12) ? 'config' : 'home/.copilot';
  const settings = [`${config}/settings.json`, `${config}/settings.json`, './.github/copilot/settings.json', './.github/copilot/settings.local.json'];
  if (config === 'config') m.add({ variable: 'COPILOT_HOME', value: absolute(config) });
  m.maybe(65, () => setting(`${config}/config.json`, 'trustedFolders', [absolute(m.folder())]));
  m.maybe(10, () => ({ variable: 'COPILOT_ALLOW_ALL', value: 'true' }));
  m.repeat(6, 16, () => m.skill(m.place([
    './.github/skills', './.agents/skills', './.claude/skills', `${config}/skills`, 'home/.agents/skills', random.pick(['home/.claude/skills', './.codex/skills']),
  ])));
  m.maybe(15, () => [{ variable: 'COPILOT_SKILLS_DIRS', value: absolute('extra') }, ...m.skill('extra')]);
  m.maybe(15, () => [setting(m.place(settings), 'skillDirectories', [absolute('listed')]), ...m.skill('listed')]);
  m.repeat(0, 3, () => m.command(m.place(['./.claude/commands', './.claude/commands', 'home/.claude/commands'])));
  // A project's list is left out: `copilot skill list` obeys it, and `copilot -p` does not.
  m.repeat(0, 2, () => setting(settings[0], 'disabledSkills', [m.skillName()]));
  for (const name of m.pluginNames()) {
    if (random.chance(50)) addInstalledPlugin(m, config, name);
    else addMarketplacePlugin(m, settings, name);
  }
  m.repeat(0, 5, () => m.server(m.place([`${config}/mcp-config.json`, './.mcp.json', './.github/mcp.json']), random.rarely(10, [['mcpServers'], []]), EXTRAS));
  m.maybe(30, () => setting(m.place(settings), 'disabledMcpServers', [m.serverName()]));
  m.maybeBlemish(/(mcp|mcp-config|settings)\.json$/, ['bom', 'comment', 'comma']);
}
