// Has loadout disable, enable and translate one thing of each kind, and asks the real agent after
// each step whether just that changed which loadout said would.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { stringsIn } from './mock-api.js';
import { ROOT, layOut, unpack } from './tree.js';
import { absolute, setting } from './trees/maker.js';

/** @typedef {import('./tree.js').Part} Part @typedef {import('./record.js').Agent} Agent */

const PORT = 8766;
const VALUE = 'filled';
const ENV = { PASSED: VALUE };
// A server counts as started only if its variable reached it. It answers, because Claude Code does
// not try a plugin's server again soon after it has failed.
const SERVER_SCRIPT = {
  path: 'server.js',
  text: `if (process.env.PASSED === '${VALUE}') require('fs').writeFileSync('${ROOT}/started-' + process.argv[2], '');
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo: { name: 'mock', version: '1' } };
  const answer = method === 'initialize' ? { result } : { error: { code: -32601, message: 'No such method' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});`,
};

/** @param {string} folder @param {string} name @returns {Part} */
const skill = (folder, name) => ({ path: `${folder}/${name}/SKILL.md`, text: `---\nname: ${name}\ndescription: Use about-${name}.\n---\nSteps.\n` });

/** @param {string} folder @param {string} name @param {string} [more] @returns {Part} */
const subagent = (folder, name, more = '') => ({ path: `${folder}/${name}.md`, text: `---\nname: ${name}\ndescription: Use about-${name}.\n${more}---\nWork.\n` });

/** @param {string} name @param {string} [value] */
const entry = (name, value = VALUE) => ({ command: 'node', args: [absolute('server.js'), name], env: { PASSED: value } });

/** @param {string} file @param {string} key @param {string} name @param {(name: string) => object} [define] */
const server = (file, key, name, define = entry) => setting(file, [key, name], define(name));

/** @param {string} name */
const openCodeEntry = (name) => ({ type: 'local', command: ['node', ...entry(name).args], environment: entry(name).env });

/** @param {string} name @param {string} folder @param {string} manifest @param {boolean} hasSubagent */
const plugin = (name, folder, manifest, hasSubagent) => [
  setting(`${folder}/${manifest}`, 'name', name), setting(`${folder}/${manifest}`, 'version', '1.0.0'),
  skill(`${folder}/skills`, `${name}-skill`),
  server(`${folder}/${manifest.startsWith('gemini') ? manifest : '.mcp.json'}`, 'mcpServers', `${name}-server`),
  ...(hasSubagent ? [subagent(`${folder}/agents`, `${name}-subagent`)] : []),
];

/** @param {string} name */
function claudePlugin(name) {
  const market = 'home/.claude/plugins/marketplaces/market';
  const catalog = `${market}/.claude-plugin/marketplace.json`;
  const folder = `home/.claude/plugins/cache/market/${name}/1.0.0`;
  const known = { source: { source: 'github', repo: 'example/market' }, installLocation: absolute(market), lastUpdated: '2026-01-01T00:00:00.000Z' };
  return [
    setting('home/.claude/plugins/known_marketplaces.json', 'market', known),
    setting(catalog, 'name', 'market'), setting(catalog, 'owner.name', 'example'), setting(catalog, 'plugins', [{ name, source: `./${name}` }]),
    setting('home/.claude/plugins/installed_plugins.json', 'version', 2),
    setting('home/.claude/plugins/installed_plugins.json', ['plugins', `${name}@market`], [{ scope: 'user', installPath: absolute(folder), version: '1.0.0' }]),
    setting('home/.claude/settings.json', ['enabledPlugins', `${name}@market`], true),
    { path: `${market}/${name}/README.md`, text: '' }, ...plugin(name, folder, '.claude-plugin/plugin.json', true),
  ];
}

function copilotPlugins() {
  const direct = 'home/.copilot/installed-plugins/_direct/whole';
  const record = { name: 'whole', marketplace: '', version: '1.0.0', installed_at: '2026-01-01T00:00:00.000Z', cache_path: absolute(direct), enabled: true };
  record.source = { source: 'local', path: absolute('source/whole') };
  const catalog = 'market/.github/plugin/marketplace.json';
  return [
    setting('home/.copilot/config.json', 'installedPlugins', [record]), ...plugin('whole', direct, 'plugin.json', true),
    setting('home/.copilot/settings.json', ['extraKnownMarketplaces', 'market', 'source'], { source: 'directory', path: absolute('market') }),
    setting(catalog, 'name', 'market'), setting(catalog, 'owner.name', 'example'),
    ...['part', 'listed'].flatMap((name) => [
      setting(catalog, 'plugins', [{ name, source: `./${name}` }]), setting('home/.copilot/settings.json', ['enabledPlugins', `${name}@market`], true),
      ...plugin(name, `market/${name}`, 'plugin.json', false),
    ]),
  ];
}

const OWN = ['home-skill', 'project-skill', 'home-server', 'project-server'];

/** What each agent has, and the names to turn off. All that is named "kept" must stay. @type {Record<string, {parts: Part[], names: string[]}>} */
const TREES = {
  'claude-code': {
    names: [...OWN, 'home-subagent', 'whole', 'part-server', 'part-subagent'],
    parts: [
      ...['home-skill', 'kept-skill'].map((name) => skill('home/.claude/skills', name)), skill('proj/.claude/skills', 'project-skill'),
      ...['home-server', 'kept-server'].map((name) => server('home/.claude.json', 'mcpServers', name)), server('proj/.mcp.json', 'mcpServers', 'project-server'),
      ...['home-subagent', 'kept-subagent'].map((name) => subagent('home/.claude/agents', name)), ...claudePlugin('whole'), ...claudePlugin('part'),
    ],
  },
  codex: {
    names: [...OWN, 'whole', 'part-server', 'part-skill'],
    parts: [
      setting('home/.codex/config.toml', ['projects', absolute('proj'), 'trust_level'], 'trusted'),
      ...['home-skill', 'kept-skill'].map((name) => skill('home/.codex/skills', name)), skill('proj/.codex/skills', 'project-skill'),
      ...['home-server', 'kept-server'].map((name) => server('home/.codex/config.toml', 'mcp_servers', name)), server('proj/.codex/config.toml', 'mcp_servers', 'project-server'),
      ...['whole', 'part'].flatMap((name) => [
        setting('home/.codex/config.toml', ['plugins', `${name}@market`, 'enabled'], true),
        ...plugin(name, `home/.codex/plugins/cache/market/${name}/1.0.0`, '.codex-plugin/plugin.json', false),
      ]),
    ],
  },
  copilot: {
    names: [...OWN, 'home-subagent', 'whole', 'listed', 'part-server', 'part-skill'],
    parts: [
      setting('home/.copilot/config.json', 'trustedFolders', [absolute('proj')]),
      ...['home-skill', 'kept-skill'].map((name) => skill('home/.copilot/skills', name)), skill('proj/.github/skills', 'project-skill'),
      ...['home-server', 'kept-server'].map((name) => server('home/.copilot/mcp-config.json', 'mcpServers', name)), server('proj/.github/mcp.json', 'mcpServers', 'project-server'),
      ...['home-subagent', 'kept-subagent'].map((name) => subagent('home/.copilot/agents', name)), ...copilotPlugins(),
    ],
  },
  'gemini-cli': {
    names: [...OWN, 'home-subagent', 'whole', 'part-server', 'part-skill', 'part-subagent'],
    parts: [
      setting('home/.gemini/trustedFolders.json', [absolute('proj')], 'TRUST_FOLDER'), setting('home/.gemini/settings.json', 'mcp.excluded', ['idle-server']),
      ...['home-skill', 'kept-skill'].map((name) => skill('home/.gemini/skills', name)), skill('proj/.gemini/skills', 'project-skill'),
      ...['home-server', 'kept-server', 'idle-server'].map((name) => server('home/.gemini/settings.json', 'mcpServers', name)),
      server('proj/.gemini/settings.json', 'mcpServers', 'project-server'),
      ...['home-subagent', 'kept-subagent'].map((name) => subagent('home/.gemini/agents', name)),
      ...['whole', 'part'].flatMap((name) => plugin(name, `home/.gemini/extensions/${name}`, 'gemini-extension.json', true)),
    ],
  },
  opencode: {
    names: [...OWN, 'home-subagent'],
    parts: [
      ...['home-skill', 'kept-skill'].map((name) => skill('home/.config/opencode/skills', name)), skill('proj/.opencode/skills', 'project-skill'),
      ...['home-server', 'kept-server'].map((name) => server('home/.config/opencode/opencode.json', 'mcp', name, openCodeEntry)),
      server('proj/opencode.json', 'mcp', 'project-server', openCodeEntry),
      ...['home-subagent', 'kept-subagent'].map((name) => subagent('home/.config/opencode/agents', name, 'mode: subagent\n')),
    ],
  },
};

/** What only another agent has. @param {string} id Of the agent that is to get it */
function gifts(id) {
  const reference = '${PASSED}';
  const [file, folder, tools] = id === 'claude-code' ? ['home/.gemini/settings.json', 'home/.gemini/agents', '[read_file, grep_search]'] : ['home/.claude.json', 'home/.claude/agents', 'Read, Grep'];
  const headers = { Authorization: `Bearer ${reference}`, 'X-Passed': reference };
  return [
    skill('home/.pi/agent/skills', 'given-skill'), subagent(folder, 'given-subagent', `tools: ${tools}\n`),
    server(file, 'mcpServers', 'given-server', (name) => entry(name, reference)),
    setting(file, ['mcpServers', 'remote-server'], { type: 'http', url: `http://127.0.0.1:${PORT}/mcp`, headers }),
  ];
}

/** The names that the model is offered, and the servers that start. @param {Agent} agent @param {import('./tree.js').Layout} layout */
async function observe(agent, layout) {
  const seen = new Set();
  const remote = createServer(({ headers }, response) => {
    if (headers.authorization === `Bearer ${VALUE}` && headers['x-passed'] === VALUE) seen.add('remote-server');
    response.writeHead(404).end();
  }).listen(PORT, '127.0.0.1');
  await once(remote, 'listening');
  const { request, errors } = (await agent.setup(layout)).session;
  remote.closeAllConnections();
  await once(remote.close(), 'close');
  if (!request) throw new Error(`it does not start: ${errors.trim().slice(-300)}`);
  // Codex lists a skill by its path alone.
  for (const match of stringsIn(request).join('\n').matchAll(/about-(\w+-\w+)|\/(\w+-skill)\/SKILL\.md\)/g)) seen.add(match[1] ?? match[2]);
  for (const mark of readdirSync(ROOT).filter((name) => name.startsWith('started-'))) {
    seen.add(mark.replace('started-', ''));
    rmSync(`${ROOT}/${mark}`);
  }
  return seen;
}

/** @param {{kind: string, name: string}[]} items */
const namesOf = (items) => items.filter(({ kind }) => ['skill', 'server', 'subagent'].includes(kind)).map(({ name }) => name.split(':').at(-1));

/** Applies what loadout reports to `expected`. @param {string} loadout @param {string} id @param {string[]} command @param {Set<string>} expected */
function change(loadout, id, command, expected) {
  const env = { HOME: `${ROOT}/home`, LOADOUT_SYSTEM_ROOT: ROOT, PATH: process.env.PATH, ...ENV };
  const output = execFileSync(loadout, [...command, '--harness', id, '--yes', '--json'], { cwd: `${ROOT}/proj`, env, encoding: 'utf8' });
  const effect = JSON.parse(output).effects.find(({ harness }) => harness === id);
  const [gone, come] = [namesOf([...effect.lost, ...effect.hidden]), namesOf([...effect.gained, ...effect.offered])];
  for (const name of gone) expected.delete(name);
  for (const name of come) expected.add(name);
  return gone.length + come.length;
}

/** @param {Agent} agent @param {string} loadout @returns {Promise<boolean>} Whether the agent did all that was reported */
export async function checkSwitches(agent, loadout) {
  const { names, parts } = TREES[agent.id];
  const layout = { ...unpack(layOut('proj', [SERVER_SCRIPT, ...parts, ...gifts(agent.id)])), env: ENV };
  execFileSync('git', ['init', '--quiet'], { cwd: `${ROOT}/proj` });
  const steps = {
    disable: [['disable', ...names]],
    'enable and translate': [['enable', ...names, 'given-skill', 'given-server', 'given-subagent'], ['enable', 'remote-server', '--scope', 'project']],
    'disable --scope user': [['disable', ...names.filter((name) => !name.startsWith('project-')), '--scope', 'user']],
  };
  let seen = await observe(agent, layout);
  let agrees = true;
  for (const [step, commands] of Object.entries(steps)) {
    const before = seen;
    const expected = new Set(before);
    const reported = commands.reduce((sum, command) => sum + change(loadout, agent.id, command, expected), 0);
    seen = await observe(agent, layout);
    const changed = [...new Set([...before, ...seen])].filter((name) => before.has(name) !== seen.has(name));
    const wrong = [...new Set([...expected, ...seen])].filter((name) => expected.has(name) !== seen.has(name));
    agrees &&= !wrong.length && changed.length === reported;
    console.log(`${agent.id} ${agent.version}, ${step}: ${reported} changes reported, ${changed.length} seen (${changed.sort().join(' ')})` +
      `${wrong.length ? `; not as reported: ${wrong.join(' ')}` : ''}`);
  }
  return agrees;
}
