// usage: sdk-server.js v1|v2|modern stdio|http|sse
// A server on one of the official SDKs; "modern" is v2 refusing everything before 2026-07-28. Over
// HTTP it listens on a free port of 127.0.0.1 and prints its address.
import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { z } from 'zod';
import { listen, readBody } from './listen.js';

const [sdk, transport] = process.argv.slice(2);
const { McpServer } = await import(sdk === 'v1' ? '@modelcontextprotocol/sdk/server/mcp.js' : '@modelcontextprotocol/server');

function build() {
  const server = new McpServer({ name: 'tides', version: '1.0.0' }, { instructions: 'Times are in UTC.' });
  const shape = { port: z.string().describe('A harbour') };
  const refuse = () => process.exit(1);
  server.registerTool('next_tide', { description: 'Gives the next high water.', inputSchema: sdk === 'v1' ? shape : z.object(shape) }, refuse);
  server.registerTool('list_ports', { description: 'Lists the known harbours.' }, refuse);
  return server;
}

async function serveV1() {
  if (transport === 'stdio') {
    const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js');
    return build().connect(new StdioServerTransport());
  }
  const { StreamableHTTPServerTransport } = await import('@modelcontextprotocol/sdk/server/streamableHttp.js');
  const { SSEServerTransport } = await import('@modelcontextprotocol/sdk/server/sse.js');
  const sessions = new Map();
  return listen(async (request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    if (transport === 'sse' && request.method === 'GET') {
      const link = new SSEServerTransport('/messages', response);
      sessions.set(link.sessionId, link);
      return build().connect(link);
    }
    if (transport === 'sse') {
      const link = sessions.get(url.searchParams.get('sessionId'));
      return link ? link.handlePostMessage(request, response) : response.writeHead(404).end();
    }
    let link = sessions.get(request.headers['mcp-session-id']);
    if (!link) {
      link = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID, onsessioninitialized: (id) => sessions.set(id, link) });
      await build().connect(link);
    }
    return link.handleRequest(request, response);
  });
}

async function serveV2() {
  const options = sdk === 'modern' ? { legacy: 'reject' } : {};
  if (transport === 'stdio') return (await import('@modelcontextprotocol/server/stdio')).serveStdio(build, options);
  const handler = (await import('@modelcontextprotocol/server')).createMcpHandler(build, options);
  return listen(async (request, response) => {
    const { method, headers } = request;
    const body = method === 'POST' ? await readBody(request) : undefined;
    const reply = await handler.fetch(new Request(`http://127.0.0.1${request.url}`, { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    if (reply.body) Readable.fromWeb(reply.body).pipe(response);
    else response.end();
  });
}

// Node 18 has no global of this name, which the SDKs expect.
globalThis.crypto ??= (await import('node:crypto')).webcrypto;
await (sdk === 'v1' ? serveV1() : serveV2());
