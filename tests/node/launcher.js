// usage: launcher.js LAUNCHER SUFFIX
// The installed npm launcher stands in for the program: an official MCP client talks through it, and
// arguments, exit codes and signals pass. SUFFIX ends the name of this platform's package.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { realpathSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';

const [launcher, suffix] = process.argv.slice(2);
const run = (command, ...words) => spawnSync(command, words, { encoding: 'utf8' });

const client = new Client({ name: 'test', version: '1' });
await client.connect(new StdioClientTransport({ command: launcher, args: ['mcp'], env: process.env }));
assert((await client.listTools()).tools.some((tool) => tool.name === 'loadout_diagnose'));
assert.match((await client.callTool({ name: 'loadout_diagnose', arguments: {} })).content[0].text, /skill-misread/);
await client.close();

const refused = run(launcher, 'lint', 'a  b $HOME *');
assert.equal(refused.status, 2);
assert.match(refused.stderr, /'a {2}b \$HOME \*'/);

// The streams close only when the program has ended too.
for (const signal of ['SIGTERM', 'SIGINT']) {
  const server = spawn('sh', ['-c', 'exec "$0" mcp <&3', launcher], { stdio: ['ignore', 'pipe', 'inherit', 'pipe'], timeout: 60000, killSignal: 'SIGKILL' });
  server.stdio[3].write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  await once(server.stdout, 'data');
  server.kill(signal);
  const deadline = AbortSignal.timeout(60000);
  assert.deepEqual(await once(server, 'close', { signal: deadline }), [null, signal]);
}

const pretend = 'data:text/javascript,Object.defineProperty(process, "platform", {value: "aix"})';
const unsupported = run('node', '--import', pretend, launcher);
assert.equal(unsupported.status, 127);
assert.match(unsupported.stderr, /^loadout: there is no program for aix-.* Build it from source\.\n$/);

const platformPackage = `${dirname(realpathSync(launcher))}-${suffix}`;
renameSync(platformPackage, `${platformPackage}-gone`);
assert.match(run(launcher).stderr, /is missing\. Install .* optional dependencies/);
