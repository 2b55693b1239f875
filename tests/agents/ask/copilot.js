// One session against the mock answers both questions. `copilot mcp list` would not do: it shows
// servers as enabled that a session does not start.
import { MOCK_URL, withMockApi } from '../mock-api.js';
import { converse, noAnswer, run, skillsInXml, startedServers } from './run.js';

export const PACKAGE = '@github/copilot';

const PROGRAM = `copilot-linux-${process.arch}`;
const VARIABLES = {
  COPILOT_OFFLINE: 'true', COPILOT_AUTO_UPDATE: 'false', COPILOT_PROVIDER_TYPE: 'anthropic', COPILOT_PROVIDER_BASE_URL: MOCK_URL,
  COPILOT_PROVIDER_API_KEY: 'mock', COPILOT_MODEL: 'mock',
};

/** @param {import('../tree.js').Layout} layout */
async function session(layout) {
  const { result, sent, paths } = await withMockApi(() => run(layout, [PROGRAM, '-p', 'hi'], VARIABLES));
  if (!sent.length) throw noAnswer(result);
  return { skills: skillsInXml(sent, 'builtin'), servers: startedServers(paths) };
}

export const STATES = ['loaded'];
export const questions = { skills: session };

/** @param {import('../tree.js').Layout} layout */
export const setup = (layout) => converse({ name: 'bash', input: { command: 'true', description: 'Nothing' } }, layout, [PROGRAM, '-p', 'hi'], VARIABLES);
