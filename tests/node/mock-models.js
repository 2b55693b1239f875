// usage: mock-models.js [STEP...]
// The Anthropic, OpenAI, Gemini, Bedrock and Vertex AI APIs, a gateway that refuses output_config,
// and a compatible server that knows only json_object. Each refuses what the real one is documented
// to refuse, and appends every request to ./calls.jsonl. Requests that pass take the steps in turn,
// the last one for good: a verdict, an HTTP status, one of cut, garbled and wrong-target, or a key of REFUSALS.
import { createHash, createHmac } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { listen, readBody } from './listen.js';

const KEY = 'test-key-0123456789';
const AWS = { id: 'test-id', secret: 'test-secret-0123456789', region: 'eu-west-1' };
const steps = process.argv.slice(2);

/** @param {string} retryDelay */
const overQuota = (retryDelay) => ({ error: { code: 429, message: 'slow down', details: [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay }] } });
const REFUSALS = {
  quota: [429, { error: { message: 'no credit', code: 'insufficient_quota' } }],
  'wait-a-moment': [429, overQuota('0.01s')],
  'wait-an-hour': [429, [overQuota('3600s')]],
  'no-such-model': [404, { object: 'error', message: 'Invalid model', type: 'invalid_model' }],
};

/** AWS's own signer takes Node's digests in this form. */
class Sha256 {
  /** @param {any} [key] */
  constructor(key) { this.hash = key ? createHmac('sha256', key) : createHash('sha256'); }
  /** @param {any} bytes */
  update(bytes) { this.hash.update(bytes); }
  digest() { return this.hash.digest(); }
}

/** Whether AWS's own signer gives the same signature. @param {import('node:http').IncomingMessage} request @param {string} body */
async function isSigned({ method, url, headers }, body) {
  const { SignatureV4 } = await import('@smithy/signature-v4');
  const signingDate = new Date(String(headers['x-amz-date']).replace(/(....)(..)(..T..)(..)/, '$1-$2-$3:$4:'));
  const credentials = { accessKeyId: AWS.id, secretAccessKey: AWS.secret, sessionToken: headers['x-amz-security-token'] };
  const signer = new SignatureV4({ service: 'bedrock', region: AWS.region, credentials, sha256: Sha256, applyChecksum: false });
  const signed = await signer.sign({ method, path: url, headers: { host: headers.host }, body }, { signingDate });
  return signed.headers.authorization === headers.authorization && Math.abs(Date.now() - signingDate.getTime()) < 300000;
}

/** @param {any} schema */
const isStrict = (schema) => schema?.additionalProperties === false && Object.keys(schema.properties).every((key) => schema.required.includes(key)) && !/"(min|max)(imum|Length)"/.test(JSON.stringify(schema));
/** @param {object} body @param {string[]} keys */
const hasAny = (body, keys) => keys.some((key) => key in body);

/** @param {string} text @param {boolean} cut */
const completion = (text, cut, ending = 'stop') => ({ choices: [{ message: { content: text }, finish_reason: cut ? 'length' : ending }] });
/** @param {import('node:http').IncomingHttpHeaders} headers */
const bearer = (headers) => headers.authorization?.replace('Bearer ', '');

/** @param {any} body */
const suitsClaude = (body) => body.max_tokens >= 2000 && body.messages.at(-1).role === 'user' &&
  !hasAny(body, ['temperature', 'top_p', 'top_k', 'tool_choice', 'thinking', 'output_format']) && (!body.output_config || isStrict(body.output_config.format?.schema));

const anthropic = {
  path: /^\/v1\/messages$/,
  key: (headers) => headers['x-api-key'] ?? bearer(headers),
  accepts: (body, headers) => ['2023-06-01', '2026-10-21'].includes(headers['anthropic-version']) && body.model && suitsClaude(body),
  question: (body) => body.messages[0].content,
  reply: (text, cut) => ({ content: [{ type: 'thinking', thinking: '{}' }, { type: 'text', text }], stop_reason: cut ? 'max_tokens' : 'end_turn' }),
};
const gemini = {
  path: /^\/v1beta\/models\/[^/]+:generateContent$/,
  key: (headers) => headers['x-goog-api-key'],
  accepts: ({ generationConfig: config }) => config.maxOutputTokens >= 2000 && config.responseMimeType === 'application/json' && isStrict(config.responseJsonSchema),
  question: (body) => body.contents[0].parts[0].text,
  reply: (text, cut) => ({ candidates: [{ content: { parts: [{ thought: true, text: '{}' }, { text }] }, finishReason: cut ? 'MAX_TOKENS' : 'STOP' }] }),
};
const compatible = {
  path: /^\/v1\/chat\/completions$/,
  key: () => KEY,
  accepts: (body) => body.max_tokens >= 2000 && !hasAny(body, ['max_completion_tokens', 'tool_choice']) && body.response_format?.type !== 'json_schema',
  question: (body) => body.messages[1].content,
  reply: (text, cut) => completion(`<think>{maybe}</think>\n\`\`\`json\n${text}\n\`\`\``, cut, 'eos'),
};
/** @param {any} body */
const suitsOpenAi = (body) => body.max_completion_tokens >= 2000 && !hasAny(body, ['max_tokens', 'temperature', 'stop']) && isStrict(body.response_format?.json_schema?.schema);
const openAi = {
  path: /^\/openai\/chat\/completions$/,
  key: bearer,
  accepts: (body) => suitsOpenAi(body) && body.store === false,
  question: (body) => body.messages[1].content,
  reply: completion,
};
/** @param {any} body */
const suitsConverse = (body) => body.inferenceConfig.maxTokens >= 2000 && body.system[0].text && !hasAny(body, ['model', 'max_tokens']);
const bedrock = {
  path: /^\/model\/[^/:]+\/converse$/,
  key: bearer,
  isSigned,
  accepts: (body) => suitsConverse(body) && isStrict(JSON.parse(body.outputConfig.textFormat.structure.jsonSchema.schema)),
  question: (body) => body.messages[0].content[0].text,
  reply: (text, cut) => ({ output: { message: { content: [{ reasoningContent: { reasoningText: { text: '{}' } } }, { text }] } }, stopReason: cut ? 'max_tokens' : 'end_turn' }),
};
/** @param {string} rest */
const atVertex = (rest) => new RegExp(`^/v1/projects/[^/]+/locations/[^/]+/${rest}$`);

const apis = [
  anthropic,
  gemini,
  compatible,
  openAi,
  { ...openAi, path: /^\/openai\/deployments\/[^/]+\/chat\/completions\?api-version=/, key: (headers) => headers['api-key'], accepts: suitsOpenAi },
  { ...anthropic, path: /^\/gateway\/v1\/messages$/, accepts: (body) => suitsClaude(body) && !body.output_config },
  { ...bedrock, path: /^\/model\/older\/converse$/, accepts: (body) => suitsConverse(body) && !body.outputConfig },
  bedrock,
  { ...gemini, path: atVertex('publishers/google/models/[^/]+:generateContent'), key: bearer },
  { ...anthropic, path: atVertex('publishers/anthropic/models/[^/]+:rawPredict'), key: bearer, accepts: (body) => body.anthropic_version === 'vertex-2023-10-16' && !body.model && suitsClaude(body) },
  { ...compatible, path: atVertex('(endpoints/openapi/chat/completions|publishers/mistralai/models/[^/]+:rawPredict)'), key: bearer },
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
  const text = await readBody(request);
  const body = JSON.parse(text);
  const api = apis.find(({ path }) => path.test(url));
  /** @param {number} status @param {object} content @param {object} [wait] */
  const send = (status, content, wait = { 'retry-after-ms': '5' }) => {
    appendFileSync('calls.jsonl', `${JSON.stringify({ url, status, body, session: headers['x-amz-security-token'] })}\n`);
    response.writeHead(status, { 'content-type': 'application/json', ...wait }).end(JSON.stringify(content));
  };
  if (!api) return send(404, { error: 'no such path' });
  const needsSignature = api.isSigned && headers['x-amz-date'];
  if (needsSignature && !(await api.isSigned(request, text))) return send(403, { message: `the signature does not match; x-amz-security-token:${headers['x-amz-security-token']}` });
  if (!needsSignature && api.key(headers) !== KEY) return send(401, { error: { message: `the key ${api.key(headers)} is wrong` } });
  if (!api.accepts(body, headers)) return send(400, { error: { message: 'unsupported parameter' } });
  const step = steps.length > 1 ? steps.shift() : steps[0];
  if (step in REFUSALS) return send(REFUSALS[step][0], REFUSALS[step][1], {});
  if (Number(step)) return send(Number(step), { error: { message: 'try later' } });
  return send(200, api.reply(words(step, JSON.parse(api.question(body))), step === 'cut'));
});
