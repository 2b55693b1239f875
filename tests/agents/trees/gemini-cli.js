import { absolute, setting } from './maker.js';

/** @typedef {import('./maker.js').Maker} Maker */

const EXTRAS = [{ disabled: true }, { enabled: false }, { type: undefined }, { trust: true }];

/** @param {Maker} m @param {string} config @param {string} name */
function addExtension(m, config, name) {
  const { random } = m;
  const installed = `${config}/extensions/${name}`;
  const folder = random.chance(20) ? `linked/${name}` : installed;
  const manifest = `${folder}/gemini-extension.json`;
  m.add(
    setting(manifest, 'name', random.rarely(15, [name, `${name}-x`, `${name}_x`])),
    random.chance(92) ? setting(manifest, 'version', '1.0.0') : [],
    folder === installed ? [] : { path: `${installed}/.gemini-extension-install.json`, text: JSON.stringify({ type: 'link', source: absolute(folder) }) },
    random.several(1, 3, () => m.skill(`${folder}/skills`)).flat(),
    random.several(0, 1, () => m.server(manifest, ['mcpServers'], EXTRAS)),
  );
  m.maybe(25, () => setting(`${config}/extensions/extension-enablement.json`, [name, 'overrides'], [`!${absolute(m.folder())}/*`]));
}

/** @param {Maker} m */
export function grow(m) {
  const { random } = m;
  const home = random.chance(12) ? 'config' : 'home';
  const config = `${home}/.gemini`;
  const user = `${config}/settings.json`;
  const settings = [user, user, `${m.cwd}/.gemini/settings.json`, './.gemini/settings.json', 'etc/gemini-cli/settings.json'];
  if (home === 'config') m.add({ variable: 'GEMINI_CLI_HOME', value: absolute(home) });
  m.maybe(85, () => random.rarely(30, [
    setting(`${config}/trustedFolders.json`, [absolute(random.pick(m.climb))], 'TRUST_FOLDER'),
    setting(user, 'security.folderTrust.enabled', false),
    { variable: 'GEMINI_CLI_TRUST_WORKSPACE', value: 'true' },
  ]));
  m.maybe(25, () => setting(`${config}/trustedFolders.json`, [absolute(m.folder())], random.pick(['TRUST_PARENT', 'DO_NOT_TRUST'])));
  m.repeat(6, 16, () => m.skill(m.place([
    `${m.cwd}/.gemini/skills`, `${m.cwd}/.agents/skills`, `${config}/skills`, `${home}/.agents/skills`, random.pick(['./.agents/skills', './.claude/skills']),
  ])));
  m.repeat(0, 2, () => setting(m.place(settings), 'skills.disabled', [m.skillName()]));
  for (const name of m.pluginNames()) addExtension(m, config, name);
  m.repeat(0, 5, () => m.server(m.place(settings), ['mcpServers'], EXTRAS));
  m.repeat(0, 2, () => random.pick([
    setting(m.place(settings), 'mcp.excluded', [m.serverName()]),
    setting(m.place(settings), 'mcp.allowed', [m.serverName(), m.serverName()]),
    setting(`${config}/mcp-server-enablement.json`, [m.serverName(), 'enabled'], false),
  ]));
  m.maybeBlemish(/settings\.json$/, ['comment']);
}
