// One session against the mock answers both questions. `pi mcp list` would not do: unlike a
// session, it ignores defaultProjectTrust.
import { mkdirSync, writeFileSync } from 'node:fs';
import { MOCK_URL, withMockApi } from '../mock-api.js';
import { ROOT } from '../tree.js';
import { noAnswer, run, skillsInXml, startedServers } from './run.js';

export const PACKAGE = '@earendil-works/pi-coding-agent';

const VARIABLES = { PI_OFFLINE: '1', PI_TELEMETRY: '0' };
const MODELS = { providers: { mock: { baseUrl: MOCK_URL, api: 'anthropic-messages', apiKey: 'mock', models: [{ id: 'mock' }] } } };

/** @param {import('../tree.js').Layout} layout */
async function session(layout) {
  const config = layout.env.PI_CODING_AGENT_DIR ?? `${ROOT}/home/.pi/agent`;
  mkdirSync(config, { recursive: true });
  writeFileSync(`${config}/models.json`, JSON.stringify(MODELS));
  const { result, sent, paths } = await withMockApi(() => run(layout, ['pi', '--model', 'mock/mock', '--no-session', '-p', 'hi'], VARIABLES));
  if (!sent.length) throw noAnswer(result);
  return { skills: skillsInXml(sent), servers: startedServers(paths) };
}

export const STATES = ['loaded'];
export const questions = { skills: session };
