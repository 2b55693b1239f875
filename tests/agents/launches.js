// Has an agent, and then `scan --mcp-connect`, start the same servers, and compares the folder, the
// arguments and the variables that each one got.
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ROOT, layOut, unpack } from './tree.js';

const RECORDS = '/tmp/launches';
const PROBE = fileURLToPath(new URL('probe-server.js', import.meta.url));
const CA_FILE = '/etc/ssl/certs/ca-certificates.crt';
const CA_VARIABLES = 'SSL_CERT_FILE REQUESTS_CA_BUNDLE CURL_CA_BUNDLE NODE_EXTRA_CA_CERTS GIT_SSL_CAINFO PIP_CERT npm_config_cafile'.split(' ');

const VARIABLES = {
  WHO: 'me', PYTHONPATH: '/tmp/none', EMPTY: '', MY_API_TOKEN: 'made-up', GITHUB_TOKEN: 'made-up', GH_TOKEN: 'made-up', DATABASE_URL: 'postgres://db/x', SSH_AUTH_SOCK: '/tmp/none',
  LANG: 'C.UTF-8', LC_ALL: 'C.UTF-8', TZ: 'UTC', TMPDIR: '/tmp', USER: 'user', LOGNAME: 'user', SHELL: '/bin/sh', TERM: 'dumb',
  HTTPS_PROXY: 'http://127.0.0.1:8765', NO_PROXY: '127.0.0.1', SSL_CERT_DIR: '/etc/ssl/certs', ...Object.fromEntries(CA_VARIABLES.map((name) => [name, CA_FILE])),
};
const OWN = { BRACED: '${WHO}', BARE: '$WHO', NAMED_SECRET: '${MY_API_TOKEN}', EDITOR_FORM: '{env:WHO}', OWN: 'own', TZ: 'Etc/GMT-1', NODE_OPTIONS: '--no-warnings' };
const COMPARED = [...Object.keys({ ...VARIABLES, ...OWN }), ...'UNSET_COPY FROM_SETTINGS FROM_FILE HOME CLAUDECODE CLAUDE_PROJECT_DIR GEMINI_CLI OPENCODE PYTHONUNBUFFERED'.split(' ')];
const REFERENCES = '~/x $WHO ${WHO} ${WHO:-d} $UNSET ${UNSET} ${UNSET:-d} ${EMPTY} ${EMPTY:-d} {env:WHO} {env:UNSET} {file:~/value} ${OWN} ${FROM_SETTINGS} ${FROM_FILE} ${CLAUDE_PROJECT_DIR}'.split(' ');

/** @param {string} name @param {object} more @param {string[]} args */
const probe = (name, more, args = []) => [name, { command: process.execPath, args: [PROBE, name, ...args], ...more }];
const SERVERS = [
  probe('plain', { env: OWN }, REFERENCES),
  probe('unset', { env: { UNSET_COPY: '${UNSET}' } }),
  probe('inner', { cwd: 'inner' }),
  probe('at-home', { cwd: '~/inner' }),
  ['script', { command: './start.sh', args: ['script'], cwd: 'inner' }],
];

/** @type {Record<string, [string, string, ((entry: any) => object)?]>} Each agent's file, its key, and its dialect */
const CONFIGS = {
  'claude-code': ['home/.claude.json', 'mcpServers'],
  codex: ['home/.codex/config.toml', 'mcp_servers'],
  copilot: ['home/.copilot/mcp-config.json', 'mcpServers'],
  'gemini-cli': ['home/.gemini/settings.json', 'mcpServers'],
  opencode: ['home/.config/opencode/opencode.json', 'mcp', ({ command, args, env = {}, ...rest }) => ({ type: 'local', command: [command, ...args], environment: env, ...rest })],
  pi: ['home/.pi/agent/mcp.json', 'mcpServers'],
};
const SCRIPTS = ['project/start.sh', 'project/inner/start.sh', 'project/inner/inner/start.sh'];

/** @param {string} id */
function prepare(id) {
  const [path, key, translate = (entry) => entry] = CONFIGS[id];
  const layout = unpack(layOut('project', [
    ...SERVERS.map(([name, entry]) => ({ path, key: [key, name], value: translate(entry) })),
    ...SCRIPTS.map((script) => ({ path: script, text: `#!/bin/sh\nexec '${process.execPath}' '${PROBE}' "$1" ${script}\n` })),
    ...Object.entries({ ...VARIABLES, GEMINI_CLI_TRUST_WORKSPACE: 'true' }).map(([variable, value]) => ({ variable, value })),
    { path: 'home/.claude/settings.json', key: ['env'], value: { FROM_SETTINGS: 'settings', LANG: 'C' } },
    { path: 'project/.env', text: 'FROM_FILE="a file" # and a remark\nWHO=another\n' },
    { path: 'home/value', text: 'stored\n' },
    { path: 'home/inner/file', text: '' },
  ]));
  for (const script of SCRIPTS) chmodSync(`${ROOT}/${script}`, 0o755);
  return layout;
}

/** One line for each fact about each server that `start` starts. @param {() => unknown} start */
async function factsOf(start) {
  rmSync(RECORDS, { recursive: true, force: true });
  mkdirSync(RECORDS);
  await start();
  return readdirSync(RECORDS).flatMap((name) => {
    const { folder, args, variables } = JSON.parse(readFileSync(`${RECORDS}/${name}`, 'utf8'));
    return [
      `${name} runs in ${folder}`,
      ...args.map((argument, index) => `${name} has the argument ${index + 1}, '${argument}'`),
      ...COMPARED.filter((key) => key in variables).map((key) => `${name} has ${key}=${variables[key]}`),
    ];
  });
}

/** Whether they agree. @param {import('./record.js').Agent} agent @param {string} loadout */
export async function checkLaunches(agent, loadout) {
  const layout = prepare(agent.id);
  const real = await factsOf(() => (agent.setup ?? agent.questions.skills)(layout));
  const env = { PATH: process.env.PATH, HOME: `${ROOT}/home`, LOADOUT_SYSTEM_ROOT: ROOT, ...layout.env };
  const ours = await factsOf(() => spawnSync(loadout, ['scan', '--mcp-connect', '--harness', agent.id], { cwd: `${ROOT}/project`, env }));
  const differences = [
    ...(real.length ? [] : ['the agent started no server']),
    ...real.filter((fact) => !ours.includes(fact)).map((fact) => `only with the agent: ${fact}`),
    ...ours.filter((fact) => !real.includes(fact)).map((fact) => `only with loadout: ${fact}`),
  ];
  console.log([`${agent.id}: ${real.length} facts about starting servers, ${differences.length} differ`, ...differences].join('\n  '));
  return !differences.length;
}
