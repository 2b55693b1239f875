// The Anthropic, OpenAI and Gemini streaming APIs, as far as one tool call and one short answer. It
// keeps what it was sent.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { readBody } from '../node/listen.js';

/** @typedef {{name: string, input: object | string}} Call Only Codex has a tool that takes a string. */

// The network namespace is ours alone, so the port is free.
const PORT = 8765;
export const MOCK_URL = `http://127.0.0.1:${PORT}`;

const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

/** @param {Call} [call] */
function anthropicEvents(call) {
  const block = call ? { type: 'tool_use', id: 'toolu_1', name: call.name, input: {} } : { type: 'text', text: '' };
  const delta = call ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) } : { type: 'text_delta', text: 'ok' };
  return [
    { type: 'message_start', message: { id: call ? 'msg_1' : 'msg_2', type: 'message', role: 'assistant', model: 'mock', content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ];
}

/** @param {Call} [call] */
function openAiEvents(call) {
  const answer = { type: 'message', role: 'assistant', id: 'msg_1', content: [{ type: 'output_text', text: 'ok' }] };
  const item = call ? { type: 'custom_tool_call', call_id: 'call_1', ...call } : answer;
  return [
    { type: 'response.created', response: { id: 'resp_1' } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: 'resp_1', usage } },
  ];
}

/** @param {Call} [call] */
function geminiEvents(call) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: 'ok' };
  return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
}

const APIS = { '/v1/messages': anthropicEvents, '/v1/responses': openAiEvents, ':streamGenerateContent': geminiEvents };

/** @param {any} event */
const serverSentEvent = (event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;

/** @param {any} value @returns {string[]} */
export const stringsIn = (value) => (typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn));

/**
 * Serves for as long as `session` runs.
 * @template T @param {() => Promise<T>} session
 * @param {Call} [call] The answer to the first request that offers that tool
 * @returns {Promise<{result: T, sent: string[], paths: string[], first?: any}>} With every string sent to the model, every path asked for, and that request
 */
export async function withMockApi(session, call) {
  const log = { sent: [], paths: [] };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, MOCK_URL);
    const api = Object.keys(APIS).find((ending) => pathname.endsWith(ending));
    log.paths.push(pathname);
    const body = await readBody(request).catch(() => '');
    if (!api || !body) return response.writeHead(404).end();
    const isFirst = call && !log.first && body.includes(`"name":"${call.name}"`);
    if (isFirst) log.first = JSON.parse(body);
    log.sent.push(...stringsIn(JSON.parse(body)));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    return response.end(APIS[api](isFirst ? call : undefined).map(serverSentEvent).join(''));
  }).listen(PORT, '127.0.0.1');
  await once(server, 'listening');
  try {
    const result = await session();
    return { result, ...log };
  } finally {
    server.closeAllConnections();
    await once(server.close(), 'close');
  }
}
