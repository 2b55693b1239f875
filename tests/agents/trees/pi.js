import { dirname, join } from 'node:path';
import { absolute, setting } from './maker.js';

/** @typedef {import('./maker.js').Maker} Maker */

const EXTRAS = [{ enabled: false }, { disabled: true }, { type: undefined }, { exposure: 'direct' }];

/** @param {Maker} m @param {string} settings @param {string} name */
function addPackage(m, settings, name) {
  const { random } = m;
  const [source, folder] = random.pick([[`./${name}`, join(dirname(settings), name)], [`npm:${name}`, join(dirname(settings), 'npm/node_modules', name)]]);
  const filter = random.pick([[], [m.skillName()], [`!${m.skillName()}`]]);
  const declared = random.rarely(40, [undefined, { skills: ['./more'] }, { skills: ['skills', 'more'] }, { skills: ['skills/*'] }, {}]);
  m.add(
    setting(settings, 'packages', [random.chance(25) ? { source, skills: filter } : source]),
    { path: `${folder}/package.json`, text: JSON.stringify({ name, version: '1.0.0', pi: declared }) },
    random.several(1, 3, () => m.skill(`${folder}/${random.rarely(25, ['skills', 'more'])}`)).flat(),
    // Pi will not start on a package that has neither this folder nor a list.
    { path: `${folder}/skills/.keep`, text: '' },
  );
}

/** @param {Maker} m */
export function grow(m) {
  const { random } = m;
  const config = random.chance(12) ? 'config' : 'home/.pi/agent';
  const settings = [`${config}/settings.json`, `${config}/settings.json`, `${m.cwd}/.pi/settings.json`];
  const roots = [`${m.cwd}/.pi/skills`, './.agents/skills', './.agents/skills', `${config}/skills`, 'home/.agents/skills', random.pick(['./.pi/skills', './.claude/skills'])];
  if (config === 'config') m.add({ variable: 'PI_CODING_AGENT_DIR', value: absolute(config) });
  m.maybe(75, () => setting(`${config}/trust.json`, [absolute(random.pick(m.climb))], true));
  m.maybe(15, () => setting(`${config}/trust.json`, [absolute(m.folder())], false));
  m.maybe(15, () => setting(settings[0], 'defaultProjectTrust', 'always'));
  m.repeat(6, 16, () => m.skill(m.place(roots)));
  m.maybe(30, () => ({ path: `${m.place(roots)}/${random.pick(['.gitignore', '.ignore'])}`, text: `${random.pick([m.skillName(), 'group/', '*.md', '*\n!amber'])}\n` }));
  m.maybe(25, () => [setting(m.place(settings), 'skills', [absolute('listed')]), ...m.skill('listed'), ...m.skill('listed')]);
  m.repeat(0, 2, () => setting(m.place(settings), 'skills', [random.pick([`!${m.skillName()}`, `-skills/${m.skillName()}/SKILL.md`, `+skills/${m.skillName()}`, '!*er'])]));
  for (const name of m.pluginNames()) addPackage(m, m.place(settings), name);
  const servers = [`${config}/mcp.json`, `${m.cwd}/.pi/mcp.json`, './.pi/mcp.json'];
  m.repeat(0, 5, () => m.server(m.place(servers), ['mcpServers'], EXTRAS));
  m.maybe(20, () => ({ ...setting(servers[1], ['mcpServers', m.serverName(), 'enabled'], random.chance(40)), adjusts: true }));
  m.maybeBlemish(/(mcp|settings)\.json$/, ['bom', 'comment', 'comma']);
}
