// usage: mock-models.js [STEP...]
// The Anthropic, OpenAI and Gemini APIs, and a compatible server that knows only json_object. Each
// refuses what the real one is documented to refuse, and appends every request to ./calls.jsonl.
// Requests that pass take the steps in turn, the last one for good: a verdict, an HTTP status, or
// one of cut, garbled, quota and wrong-target.
import { appendFileSync } from 'node:fs';
import { listen, readBody } from './listen.js';

const KEY = 'test-key-0123456789';
const steps = process.argv.slice(2);

/** @param {any} schema */
const isStrict = (schema) => schema?.additionalProperties === false && Object.keys(schema.properties).every((key) => schema.required.includes(key)) && !/"(min|max)(imum|Length)"/.test(JSON.stringify(schema));
/** @param {object} body @param {string[]} keys */
const hasAny = (body, keys) => keys.some((key) => key in body);

/** @param {string} text @param {boolean} cut */
const completion = (text, cut) => ({ choices: [{ message: { content: text }, finish_reason: cut ? 'length' : 'stop' }] });

const apis = [
  {
    path: /^\/v1\/messages$/,
    key: (headers) => headers['x-api-key'] ?? headers.authorization?.replace('Bearer ', ''),
    accepts: (body, headers) => ['2023-06-01', '2026-10-21'].includes(headers['anthropic-version']) && body.max_tokens >= 2000 && body.messages.at(-1).role === 'user' &&
      !hasAny(body, ['temperature', 'top_p', 'top_k', 'tool_choice', 'thinking', 'output_format']) && isStrict(body.output_config?.format?.schema),
    question: (body) => body.messages[0].content,
    reply: (text, cut) => ({ content: [{ type: 'thinking', thinking: '{}' }, { type: 'text', text }], stop_reason: cut ? 'max_tokens' : 'end_turn' }),
  },
  {
    path: /^\/openai\/chat\/completions$/,
    key: (headers) => headers.authorization?.replace('Bearer ', ''),
    accepts: (body) => body.max_completion_tokens >= 2000 && body.store === false && !hasAny(body, ['max_tokens', 'temperature', 'stop']) && isStrict(body.response_format?.json_schema?.schema),
    question: (body) => body.messages[1].content,
    reply: completion,
  },
  {
    path: /^\/v1beta\/models\/[^/]+:generateContent$/,
    key: (headers) => headers['x-goog-api-key'],
    accepts: ({ generationConfig: config }) => config.maxOutputTokens >= 2000 && config.responseMimeType === 'application/json' && isStrict(config.responseJsonSchema),
    question: (body) => body.contents[0].parts[0].text,
    reply: (text, cut) => ({ candidates: [{ content: { parts: [{ thought: true, text: '{}' }, { text }] }, finishReason: cut ? 'MAX_TOKENS' : 'STOP' }] }),
  },
  {
    path: /^\/v1\/chat\/completions$/,
    key: () => KEY,
    accepts: (body) => body.max_tokens >= 2000 && !hasAny(body, ['max_completion_tokens', 'tool_choice']) && body.response_format?.type !== 'json_schema',
    question: (body) => body.messages[1].content,
    reply: (text, cut) => completion(`<think>{maybe}</think>\n\`\`\`json\n${text}\n\`\`\``, cut),
  },
];

/** @param {string} step @param {{first: {name: string}, confusing_request?: string}} question */
function words(step, question) {
  if (step === 'garbled') return 'They seem different.';
  if (question.candidates) return JSON.stringify({ choice: question.candidates[0].name, runner_up: 'none', rationale: `It is the first of ${question.candidates.length}.` });
  if (!question.confusing_request) return JSON.stringify({ verdict: step, rationale: 'They are\nas they are.', detail: 'tidy my file' });
  const target = step === 'wrong-target' ? 'nobody' : question.first.name;
  return JSON.stringify({ rewrite_target: target, rewrite_text: 'Use only for headers.', rewrite_reason: 'It was the vaguer.' });
}

await listen(async (request, response) => {
  const { url, headers } = request;
  const body = JSON.parse(await readBody(request));
  const api = apis.find(({ path }) => path.test(url));
  /** @param {number} status @param {object} content */
  const send = (status, content) => {
    appendFileSync('calls.jsonl', `${JSON.stringify({ url, status, body })}\n`);
    response.writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '5' }).end(JSON.stringify(content));
  };
  if (!api) return send(404, { error: 'no such path' });
  if (api.key(headers) !== KEY) return send(401, { error: { message: `the key ${api.key(headers)} is wrong` } });
  if (!api.accepts(body, headers)) return send(400, { error: { message: 'unsupported parameter' } });
  const step = steps.length > 1 ? steps.shift() : steps[0];
  if (step === 'quota') return send(429, { error: { message: 'no credit', code: 'insufficient_quota' } });
  if (Number(step)) return send(Number(step), { error: { message: 'try later' } });
  return send(200, api.reply(words(step, JSON.parse(api.question(body))), step === 'cut'));
});
