// usage: check.js LOADOUT
// Fails unless loadout's snapshot of each server has the tools, descriptions, parameters and
// instructions that the official SDK's client is given. check.sh starts it, inside the sandbox.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const installed = createRequire('/agents/');
const { Client } = installed('@modelcontextprotocol/sdk/client/index.js');
const { StdioClientTransport } = installed('@modelcontextprotocol/sdk/client/stdio.js');

const PROJECT = '/tmp/project';
const SNAPSHOTS = `${PROJECT}/.loadout/cache/mcp-tools`;
const env = { PATH: process.env.PATH, HOME: '/tmp/home', LOADOUT_SYSTEM_ROOT: '/tmp/system', MCP_TIMEOUT: '120000' };

const SERVERS = {
  chart: { command: 'mcp-server-chart' },
  'chrome-devtools': { command: 'chrome-devtools-mcp', args: ['--no-usage-statistics'] },
  context7: { command: 'context7-mcp' },
  eslint: { command: 'mcp' },
  everything: { command: 'mcp-server-everything', args: ['stdio'] },
  filesystem: { command: 'mcp-server-filesystem', args: ['.'] },
  memory: { command: 'mcp-server-memory' },
  'next-devtools': { command: 'next-devtools-mcp', env: { NEXT_TELEMETRY_DISABLED: '1' } },
  playwright: { command: 'playwright-mcp' },
  'sequential-thinking': { command: 'mcp-server-sequential-thinking' },
};

/** @param {{command: string, args?: string[], env?: object}} entry */
async function askWithSdk(entry) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ ...entry, cwd: PROJECT, env: { ...env, ...entry.env }, stderr: 'ignore' }));
  const tools = [];
  let cursor;
  do {
    const page = await client.listTools({ cursor });
    tools.push(...page.tools);
    cursor = page.nextCursor;
  } while (cursor);
  const instructions = client.getInstructions();
  await client.close();
  return { tools, instructions };
}

/** The snapshots, by server. @param {string} loadout */
function askWithLoadout(loadout) {
  writeFileSync(`${PROJECT}/.mcp.json`, JSON.stringify({ mcpServers: SERVERS }));
  const { stdout } = spawnSync(loadout, ['scan', '--mcp-connect', '--json', '--harness', 'claude-code'], { cwd: PROJECT, env, encoding: 'utf8' });
  writeFileSync('/output/findings.json', stdout);
  const files = existsSync(SNAPSHOTS) ? readdirSync(SNAPSHOTS) : [];
  return new Map(files.map((file) => JSON.parse(readFileSync(`${SNAPSHOTS}/${file}`, 'utf8'))).map((snapshot) => [snapshot.server, snapshot]));
}

/** @param {{tools: {name: string, description?: string}[]}} listing */
const descriptions = ({ tools }) => Object.fromEntries(tools.map(({ name, description = '' }) => [name, description]));

/** @param {any} snapshot @param {Awaited<ReturnType<typeof askWithSdk>>} expected */
function compare(snapshot, expected) {
  assert(snapshot, 'loadout has no snapshot; see build/servers/output/findings.json');
  assert(expected.tools.length, 'it has no tools');
  assert.equal(snapshot.tools.length, expected.tools.length);
  assert.deepEqual(descriptions(snapshot), descriptions(expected));
  assert.equal(snapshot.instructions ?? '', expected.instructions ?? '');
  for (const { name, inputSchema } of expected.tools) {
    const stored = snapshot.tools.find((tool) => tool.name === name).schema_text;
    const texts = Object.entries(inputSchema.properties ?? {}).flatMap(([key, { description }]) => [key, description ?? key]);
    assert.deepEqual(texts.filter((text) => !stored.includes(text)), [], `${name} lacks some of its parameters`);
  }
}

for (const folder of [`${PROJECT}/.git`, env.HOME, env.LOADOUT_SYSTEM_ROOT]) mkdirSync(folder, { recursive: true });
const snapshots = askWithLoadout(process.argv[2]);
for (const [name, entry] of Object.entries(SERVERS)) {
  try {
    const expected = await askWithSdk(entry);
    compare(snapshots.get(name), expected);
    console.log(`${name}: the same ${expected.tools.length} tool${expected.tools.length === 1 ? '' : 's'}`);
  } catch (error) {
    console.log(`${name}: FAILED: ${error.message}`);
    process.exitCode = 1;
  }
}
