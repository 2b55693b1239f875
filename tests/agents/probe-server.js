// usage: probe-server.js NAME ARGUMENT...
// An MCP server with no tools, which writes down how it was started.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [name, ...args] = process.argv.slice(2);
writeFileSync(`/tmp/launches/${name}`, JSON.stringify({ folder: process.cwd(), args, variables: process.env }));

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method } = JSON.parse(line);
  const results = { initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name, version: '1' } }, 'tools/list': { tools: [] } };
  const answer = results[method] ? { result: results[method] } : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});
