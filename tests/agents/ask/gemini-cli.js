// Gemini has no list in JSON, so this reads its text.
import { withMockApi } from '../mock-api.js';
import { noAnswer, run, startedServers } from './run.js';

export const PACKAGE = '@google/gemini-cli';

const VARIABLES = { GEMINI_API_KEY: 'mock', GEMINI_CLI_NO_RELAUNCH: 'true' };
const SKILL = /^(.*) \[Enabled\]\n {2}Description: ([^]*?)\n {2}Location: /gm;

/** Listing the skills starts the servers, as a session does. @param {import('../tree.js').Layout} layout */
async function skills(layout) {
  const { result, paths } = await withMockApi(() => run(layout, ['gemini', 'skills', 'list'], VARIABLES));
  if (result.code !== 0) throw noAnswer(result);
  const listed = [...(result.output + result.errors).matchAll(SKILL)];
  return { skills: listed.map(([, name, description]) => ({ name, description })), servers: startedServers(paths) };
}

export const STATES = ['loaded', 'hidden'];
export const questions = { skills };
