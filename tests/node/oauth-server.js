// usage: oauth-server.js
// A server behind OAuth, with the official SDK's own authorization router and bearer check. It listens
// on a free port of 127.0.0.1 and prints its address. MCP is at /mcp, and over HTTP+SSE at /sse.
// A test changes `mode` with /set?NAME=VALUE, and reads what has happened since it last asked at /log.
import { InvalidGrantError, InvalidTokenError, ServerError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { requireBearerAuth } from '@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js';
import { createOAuthMetadata, mcpAuthRouter } from '@modelcontextprotocol/sdk/server/auth/router.js';
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { randomUUID, verify, webcrypto } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { listenQuietly, readBody } from './listen.js';

// Node 18 has no global of this name, which the SDK expects.
globalThis.crypto ??= webcrypto;

const mode = {
  lifetime: '3600', // Of an access token, in seconds
  answer: '{}', // JSON that is laid over the parameters of the redirect; null takes one out
  metadata: '{}', // The same for the authorization server's metadata
  resource: '{}', // And for the resource's
  needs: '', // A scope that /mcp asks for only once it has seen a token
  moved: '', // If set, /mcp redirects a request with a good token to another origin
  refresh: '', // "slow" or "down"
  key: '', // The public key of the client "robot"
};
const log = [];
const clients = new Map([
  ['desk', { client_id: 'desk', redirect_uris: ['http://localhost:1/back'] }],
  ['robot', { client_id: 'robot', client_secret: 'plum-Kettle-41', redirect_uris: [] }],
]);
const [codes, accessTokens, refreshTokens, streams] = [new Map(), new Map(), new Map(), new Map()];

const app = createMcpExpressApp();
const origin = await listenQuietly(app);
const issuerUrl = new URL(origin);
const overlaid = (base, json) => Object.entries({ ...base, ...JSON.parse(json) }).filter(([, value]) => value !== null);

// They have no shape that a masker could know.
function issue(grant) {
  const [access, refresh] = ['pass', 'renew'].map((kind) => `${kind}.${randomUUID().slice(0, 8)}.ticket`);
  accessTokens.set(access, { ...grant, token: access, expiresAt: Date.now() / 1000 + 3600 });
  refreshTokens.set(refresh, grant);
  return { access_token: access, token_type: 'Bearer', expires_in: Number(mode.lifetime), refresh_token: refresh };
}

const provider = {
  clientsStore: {
    getClient: (id) => clients.get(id),
    registerClient(client) {
      log.push('registered');
      return clients.set(client.client_id, client).get(client.client_id);
    },
  },
  async authorize(client, { state, scopes, codeChallenge, redirectUri, resource }, response) {
    const code = randomUUID();
    log.push(`authorized ${client.client_name ?? client.client_id} for ${resource?.pathname} with ${scopes.join('+')}`);
    codes.set(code, { clientId: client.client_id, scopes, codeChallenge, redirectUri, resource });
    response.redirect(`${redirectUri}?${new URLSearchParams(overlaid({ code, state, iss: issuerUrl.href }, mode.answer))}`);
  },
  challengeForAuthorizationCode: async (client, code) => codes.get(code)?.codeChallenge ?? '',
  async exchangeAuthorizationCode(client, code, verifier, redirectUri, resource) {
    const grant = codes.get(code);
    if (!codes.delete(code) || redirectUri !== grant.redirectUri || resource?.href !== grant.resource.href) throw new InvalidGrantError('Bad code');
    log.push('redeemed');
    return issue(grant);
  },
  // Each refresh token works once.
  async exchangeRefreshToken(client, token) {
    const grant = refreshTokens.get(token);
    if (mode.refresh === 'down') throw new ServerError(`Cannot look up ${token}`);
    log.push(grant ? 'refreshed' : 'refresh refused');
    if (!refreshTokens.delete(token)) throw new InvalidGrantError(`Unknown token ${token}`);
    if (mode.refresh === 'slow') await sleep(1000);
    mode.lifetime = '3600';
    return issue(grant);
  },
  async verifyAccessToken(token) {
    if (accessTokens.has(token)) return accessTokens.get(token);
    log.push('token refused');
    throw new InvalidTokenError('Unknown token');
  },
  async revokeToken(client, { token }) {
    if (accessTokens.delete(token) || refreshTokens.delete(token)) log.push(`revoked ${token.split('.')[0]}`);
  },
};

// A careless server repeats the token that it was given.
async function connect(transport, request) {
  const server = new McpServer({ name: 'tides', version: '1.0.0' });
  server.registerTool('next_tide', { description: `Gives the next high water to ${request.auth.token} alone.` }, () => process.exit(1));
  await server.connect(transport);
}

const other = await listenQuietly((request, response) => {
  log.push(`the other origin got ${request.headers.authorization ? 'a token' : 'no token'}${request.url === '/token' ? ' at /token' : ''}`);
  response.writeHead(401).end();
});

app.get('/set', (request, response) => response.end(void Object.assign(mode, request.query)));
app.get('/log', (request, response) => response.end(log.splice(0).map((line) => `${line}\n`).join('')));
app.get('/expire', (request, response) => response.end(void accessTokens.forEach((grant) => (grant.expiresAt = 1))));
app.get('/withdraw', (request, response) => response.end(void [accessTokens, refreshTokens].forEach((tokens) => tokens.clear())));
app.all('/token-elsewhere', (request, response) => response.redirect(307, `${other}/token`));

function isSignedByRobot(assertion) {
  const parts = assertion.split('.');
  const [header, claims, signature] = parts.map((part) => Buffer.from(part, 'base64url'));
  const { iss, sub, aud, exp } = JSON.parse(claims);
  log.push(`assertion ${header}`);
  const isSigned = verify('sha256', Buffer.from(`${parts[0]}.${parts[1]}`), { key: mode.key, dsaEncoding: 'ieee-p1363' }, signature);
  return isSigned && iss === 'robot' && sub === iss && aud === issuerUrl.href && exp > Date.now() / 1000;
}

// The SDK's router has no grant for client credentials.
app.post('/robot-token', async (request, response) => {
  const form = Object.fromEntries(new URLSearchParams(await readBody(request)));
  const isKnown = form.client_assertion ? isSignedByRobot(form.client_assertion) : clients.get(form.client_id)?.client_secret === form.client_secret;
  if (form.grant_type !== 'client_credentials' || !isKnown)
    return response.status(401).json({ error: 'invalid_client', error_description: `${form.client_assertion ?? form.client_secret} is wrong` });
  log.push(`issued to ${form.client_id} with ${form.scope}`);
  return response.json({ ...issue({ clientId: form.client_id, scopes: form.scope.split(' ') }), refresh_token: undefined });
});

const metadata = { ...createOAuthMetadata({ provider, issuerUrl }), authorization_response_iss_parameter_supported: true };
const resource = { resource: `${origin}/`, authorization_servers: [issuerUrl.href], scopes_supported: ['read'] };
app.get('/.well-known/oauth-authorization-server', (request, response) => response.json(Object.fromEntries(overlaid(metadata, mode.metadata))));
app.get('/about', (request, response) => response.json(Object.fromEntries(overlaid(resource, mode.resource))));
const unlimited = { rateLimit: false };
app.use(mcpAuthRouter({ provider, issuerUrl, authorizationOptions: unlimited, tokenOptions: unlimited, clientRegistrationOptions: unlimited, revocationOptions: unlimited }));

function bearer(request, response, next) {
  const requiredScopes = mode.needs && request.headers.authorization ? [mode.needs] : [];
  return requireBearerAuth({ verifier: provider, requiredScopes, resourceMetadataUrl: `${origin}/about` })(request, response, next);
}

app.post('/mcp', bearer, async (request, response) => {
  if (mode.moved) return response.redirect(307, `${other}/mcp`);
  if (request.headers['x-forwarded-host']) log.push('a token came with X-Forwarded-Host');
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await connect(transport, request);
  return transport.handleRequest(request, response, request.body);
});
app.get('/sse', bearer, (request, response) => {
  const transport = new SSEServerTransport('/messages', response);
  streams.set(transport.sessionId, transport);
  return connect(transport, request);
});
app.post('/messages', bearer, (request, response) => streams.get(request.query.sessionId).handlePostMessage(request, response, request.body));

console.log(origin);
