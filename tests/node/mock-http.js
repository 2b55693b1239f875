// HTTP MCP servers that behave as no SDK would, one a path. A tool's name says what the server saw.
import { listen, listenQuietly, readBody } from './listen.js';

/** @param {{id: number, method: string}} message @param {string} name */
function answer({ id, method }, name) {
  const opening = { protocolVersion: '2025-11-25', capabilities: { tools: {} } };
  return JSON.stringify({ jsonrpc: '2.0', id, result: method === 'initialize' ? opening : { tools: [{ name, inputSchema: { type: 'object' } }] } });
}

const JSON_TYPE = { 'content-type': 'application/json; charset=utf-8' };
const STREAM = { 'content-type': 'text/event-stream' };
let interrupted;
let sessions = 0;
let answerPing;

/** @type {import('node:http').RequestListener} */
async function serve(request, response) {
  const { url, method, headers } = request;
  const message = method === 'POST' ? JSON.parse(await readBody(request)) : {};
  const isListing = message.method === 'tools/list';
  if (url === '/locked') return response.writeHead(401, { 'www-authenticate': 'Bearer' }).end();
  if (url === '/broken') return response.writeHead(502).end('<html>');
  if (url === '/absent') return response.writeHead(404).end();
  if (url === '/silent') return undefined;
  if (url === '/moved') return response.writeHead(307, { location: '/plain' }).end();
  if (url === '/abroad') return response.writeHead(308, { location: `${elsewhere}/plain` }).end();
  if (url === '/loop') return response.writeHead(307, { location: '/loop' }).end();
  if (url === '/to-file') return response.writeHead(307, { location: 'file:///dev/null' }).end();
  if (url === '/foreign-endpoint') return response.writeHead(200, STREAM).write(`event: endpoint\ndata: ${elsewhere}/plain\n\n`);
  if (url === '/resumed' && method === 'GET') return response.writeHead(200, STREAM).end(`data: ${answer(interrupted, `after_${headers['last-event-id']}`)}\n\n`);
  if (message.result) answerPing();
  if (message.id === undefined || !message.method) return response.writeHead(202).end();
  if (url === '/resumed' && isListing) {
    interrupted = message;
    return response.writeHead(200, STREAM).end('id: e7\nretry: 10\ndata:\n\n');
  }
  if (url === '/expiring' && isListing && sessions === 1) return response.writeHead(404).end();
  if (url === '/expiring') return response.writeHead(200, { ...JSON_TYPE, 'mcp-session-id': `s${isListing ? sessions : ++sessions}` }).end(answer(message, `in_${headers['mcp-session-id']}`));
  if (url === '/pinging' && isListing) {
    response.writeHead(200, STREAM).write(`: hello\r\rdata: {"jsonrpc":"2.0",\rdata: "id":${message.id},"method":"ping"}\r\r`);
    answerPing = () => response.write(`event: message\r\ndata: ${answer(message, 'after_ping')}\r\n\r\n`);
    return undefined;
  }
  if (url.startsWith('/sized-') && isListing) return response.writeHead(200, JSON_TYPE).end(answer(message, 'fits').padEnd(Number(url.slice('/sized-'.length))));
  if (url === '/flood' && isListing) {
    const more = () => response.write(' '.repeat(1 << 20), more);
    response.writeHead(200, JSON_TYPE);
    return more();
  }
  return response.writeHead(200, JSON_TYPE).end(answer(message, `saw_${headers['x-team'] ?? 'no_header'}_${headers['mcp-protocol-version']}`));
}

const elsewhere = await listenQuietly(serve);
await listen(serve);
