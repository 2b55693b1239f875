// usage: sdk-client.js v1|v2|modern < CALLS
// Starts `loadout mcp --allow-writes` from an official SDK's client; "modern" is v2 pinned to
// 2026-07-28. Each line of input is a tool's name and its arguments. It fails unless they cover every
// tool, every result fits its tool's outputSchema and every reply the protocol's schema. It prints
// each result's keys.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import Ajv2020 from 'ajv/dist/2020.js';
import { validator } from './schemas.js';

/** @type {string} */
const sdk = process.argv[2];
const revision = sdk === 'modern' ? '2026-07-28' : '2025-11-25';
const base = sdk === 'v1' ? '@modelcontextprotocol/sdk/client' : '@modelcontextprotocol/client';
const { Client } = await import(sdk === 'v1' ? `${base}/index.js` : base);
const { StdioClientTransport } = await import(sdk === 'v1' ? `${base}/stdio.js` : `${base}/stdio`);

const client = new Client({ name: 'test', version: '1' }, sdk === 'modern' ? { versionNegotiation: { mode: { pin: revision } } } : {});
await client.connect(new StdioClientTransport({
  command: 'bash',
  args: ['-c', 'loadout mcp --allow-writes | tee -a "$ROOT/replies"'],
  env: process.env,
}));

const { tools } = await client.listTools();
for (const { name, outputSchema } of tools) assert(outputSchema?.required.length, `${name} has no outputSchema: give its row a .returns`);
const fits = new Map(tools.map(({ name, outputSchema }) => [name, new Ajv2020.default().compile(outputSchema)]));
const uncalled = new Set(fits.keys());
const calls = readFileSync(0, 'utf8').trim().split('\n').map((line) => line.split(/ (.*)/));
for (const [name, text] of calls) {
  const result = await client.callTool({ name, arguments: JSON.parse(text) });
  assert(!result.isError, result.content[0].text);
  assert(fits.get(name)(result.structuredContent), `${name}: ${JSON.stringify(fits.get(name).errors)}`);
  const document = JSON.parse(result.content[0].text);
  assert.deepEqual(result.structuredContent, name === 'skill_audit' ? { result: result.content[0].text } : document);
  console.log(`${document.operation ?? name}: ${Object.keys(document).filter((key) => key !== 'operation').join(' ')}`);
  uncalled.delete(name);
}
await client.close();
assert.deepEqual([...uncalled], []);

// The SDKs drop what they do not know, so the replies are checked as they were sent.
const shapes = { content: 'CallToolResult', tools: 'ListToolsResult', protocolVersion: 'InitializeResult', supportedVersions: 'DiscoverResult' };
/** @type {Map<string, import('ajv').ValidateFunction>} */
const validators = new Map();
const replies = readFileSync(`${process.env.ROOT}/replies`, 'utf8').trim().split('\n').map((line) => JSON.parse(line));
assert(replies.length > calls.length);
for (const reply of replies) {
  const shape = shapes[Object.keys(shapes).find((key) => key in reply.result)];
  for (const [definition, value] of [['JSONRPCResultResponse', reply], [shape, reply.result]]) {
    if (!validators.has(definition)) validators.set(definition, validator(`mcp-${revision}.schema.json`, definition));
    assert(validators.get(definition)(value), `${definition}: ${JSON.stringify(validators.get(definition).errors)}`);
  }
}
