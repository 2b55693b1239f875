import { absolute, setting } from './maker.js';

const EXTRAS = [{ enabled: false }, { enabled: true }, { disabled: true }];
const SWITCHES = ['CLAUDE_CODE_SKILLS', 'CLAUDE_CODE', 'EXTERNAL_SKILLS', 'PROJECT_CONFIG'];

/** @param {{command?: string, args?: string[], url?: string}} entry */
const dialect = ({ command, args, url }) => (url ? { type: 'remote', url } : { type: 'local', command: [command, ...args] });

/** @param {import('./maker.js').Maker} m */
export function grow(m) {
  const { random } = m;
  const config = random.chance(12) ? 'config/opencode' : 'home/.config/opencode';
  const settings = [
    `${config}/opencode.json`, `${config}/opencode.jsonc`, `${config}/config.json`, './opencode.json', './opencode.json', './opencode.jsonc',
    './.opencode/opencode.json', 'home/.opencode/opencode.json',
  ];
  const roots = [
    './.opencode/skills', './.opencode/skill', './.agents/skills', './.claude/skills', `${config}/skills`, 'home/.agents/skills', 'home/.claude/skills',
    random.pick(['home/.opencode/skills', `${config}/skill`, './.codex/skills']),
  ];
  if (config === 'config/opencode') m.add({ variable: 'XDG_CONFIG_HOME', value: absolute('config') });
  if (random.chance(15)) {
    m.add({ variable: 'OPENCODE_CONFIG_DIR', value: absolute('extra') });
    settings.push('extra/opencode.json');
    roots.push('extra/skills');
  }
  m.maybe(20, () => ({ variable: `OPENCODE_DISABLE_${random.pick(SWITCHES)}`, value: random.pick(['1', 'true', '0']) }));
  m.repeat(6, 14, () => m.skill(m.place(roots)));
  m.repeat(0, 2, () => {
    const [written, folder] = random.pick([[absolute('listed'), 'listed'], ['~/listed', 'home/listed'], ['listed', `${m.folder()}/listed`]]);
    return [setting(m.place(settings), 'skills.paths', [written]), ...m.skill(folder)];
  });
  m.repeat(0, 5, () => m.server(m.place(settings), ['mcp'], EXTRAS, dialect));
  m.maybe(25, () => ({ ...setting(m.place(settings), ['mcp', m.serverName(), 'enabled'], random.chance(40)), adjusts: true }));
  m.maybeBlemish(/\.jsonc?$/, ['bom', 'comment', 'comma']);
}
