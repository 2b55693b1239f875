// Gemini has no list in JSON, so this reads its text.
import { writeFileSync } from 'node:fs';
import { MOCK_URL, withMockApi } from '../mock-api.js';
import { converse, noAnswer, run, startedServers } from './run.js';

export const PACKAGE = '@google/gemini-cli';

const VARIABLES = { GEMINI_API_KEY: 'mock', GEMINI_CLI_NO_RELAUNCH: 'true' };
const DEFAULTS = '/etc/gemini-defaults.json';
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

/** The way to sign in is a setting, which is kept out of the tree. @param {import('../tree.js').Layout} layout */
export function setup(layout) {
  writeFileSync(DEFAULTS, JSON.stringify({ security: { auth: { selectedType: 'gemini-api-key' } }, privacy: { usageStatisticsEnabled: false } }));
  const variables = { ...VARIABLES, GOOGLE_GEMINI_BASE_URL: MOCK_URL, GEMINI_CLI_SYSTEM_DEFAULTS_PATH: DEFAULTS };
  return converse({ name: 'read_file', input: { file_path: 'none.txt' } }, layout, ['gemini', '-m', 'gemini-2.5-pro', '-p', 'hi'], variables);
}
