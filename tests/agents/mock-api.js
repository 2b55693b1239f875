// The Anthropic and OpenAI streaming APIs, as far as one short answer. It keeps what it was sent.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { readBody } from '../node/listen.js';

// The network namespace is ours alone, so the port is free.
const PORT = 8765;
export const MOCK_URL = `http://127.0.0.1:${PORT}`;

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
const EVENTS = {
  '/v1/messages': [
    { type: 'message_start', message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'mock', content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text: 'ok' } },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
    { type: 'message_stop' },
  ],
  '/v1/responses': [
    { type: 'response.created', response: { id: 'resp_1' } },
    { type: 'response.output_item.done', item: { type: 'message', role: 'assistant', id: 'msg_1', content: [{ type: 'output_text', text: 'ok' }] } },
    { type: 'response.completed', response: { id: 'resp_1', usage } },
  ],
};

/** @param {any} value @returns {string[]} */
const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

/**
 * Serves for as long as `session` runs.
 * @template T @param {() => Promise<T>} session
 * @returns {Promise<{result: T, sent: string[], paths: string[]}>} With every string sent to the model, and every path asked for
 */
export async function withMockApi(session) {
  const sent = [];
  const paths = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, MOCK_URL);
    const events = EVENTS[pathname];
    paths.push(pathname);
    const body = await readBody(request).catch(() => '');
    if (!events || !body) return response.writeHead(404).end();
    sent.push(...stringsIn(JSON.parse(body)));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    return response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  }).listen(PORT, '127.0.0.1');
  await once(server, 'listening');
  try {
    return { result: await session(), sent, paths };
  } finally {
    server.closeAllConnections();
    await once(server.close(), 'close');
  }
}
