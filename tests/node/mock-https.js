// usage: mock-https.js KEY CERTIFICATE
// An MCP server over TLS, with one tool.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { readBody } from './listen.js';

const [key, cert] = process.argv.slice(2).map((file) => readFileSync(file));
const opening = { protocolVersion: '2025-11-25', capabilities: { tools: {} } };
const listing = { tools: [{ name: 'over_tls', inputSchema: { type: 'object' } }] };

const server = createServer({ key, cert }, async (request, response) => {
  const { id, method } = request.method === 'POST' ? JSON.parse(await readBody(request)) : {};
  if (id === undefined) return response.writeHead(202).end();
  const result = method === 'initialize' ? opening : listing;
  return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ jsonrpc: '2.0', id, result }));
});
server.listen(0, '127.0.0.1', () => console.log(`https://localhost:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`));
