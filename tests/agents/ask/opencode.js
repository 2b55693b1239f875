import { MOCK_URL } from '../mock-api.js';
import { MODULES, converse, runForJson } from './run.js';

/** @typedef {import('../tree.js').Layout} Layout */

export const PACKAGE = 'opencode-ai';

const PROGRAM = `${MODULES}/opencode-linux-${process.arch}/bin/opencode`;
const VARIABLES = { OPENCODE_DISABLE_AUTOUPDATE: '1', OPENCODE_DISABLE_MODELS_FETCH: '1' };

/** Copies race for a name, so a description counts only where no other file could give that name. @param {string} name @param {Layout} layout */
function hasRival(name, layout) {
  const declared = Object.values(layout.files).map((text) => text.match(/^name:\s+["']?\s*(.*?)\s*(?:["']| #.*)?\r?$/m)?.[1]);
  return declared.filter((other) => other === name.trim()).length > 1;
}

/** @param {Layout} layout */
async function skills(layout) {
  const all = (await runForJson(layout, [PROGRAM, 'debug', 'skill'], VARIABLES)).filter(({ location }) => location !== '<built-in>');
  return { skills: all.map(({ name, description }) => (hasRival(name, layout) ? { name } : { name, description })) };
}

/** @param {Layout} layout */
async function servers(layout) {
  const all = Object.entries((await runForJson(layout, [PROGRAM, 'debug', 'config'], VARIABLES)).mcp ?? {});
  const started = all.filter(([, { type, enabled }]) => type && enabled !== false);
  return { servers: started.map(([name, { type, command, url }]) => ({ name, definition: type === 'local' ? command.join(' ') : url })) };
}

export const STATES = ['loaded', 'hidden'];
export const questions = { skills, servers };

/** @param {Layout} layout */
export function setup(layout) {
  const provider = { mock: { npm: '@ai-sdk/anthropic', options: { baseURL: `${MOCK_URL}/v1`, apiKey: 'mock' }, models: { mock: {} } } };
  const variables = { ...VARIABLES, OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider }) };
  return converse({ name: 'read', input: { filePath: 'none.txt' } }, layout, [PROGRAM, 'run', '--model', 'mock/mock', '--title', 'hi', 'hi'], variables);
}
