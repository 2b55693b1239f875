import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { MOCK_URL, withMockApi } from '../mock-api.js';
import { ROOT } from '../tree.js';
import { converse, noAnswer, run, runForJson } from './run.js';

/** @typedef {import('../tree.js').Layout} Layout */

export const PACKAGE = '@openai/codex';

const OPTIONS = [
  'model_provider="mock"', `model_providers.mock={name="mock", base_url="${MOCK_URL}/v1", env_key="MOCK_KEY", wire_api="responses"}`,
  'analytics.enabled=false', 'check_for_update_on_startup=false', 'features.shell_snapshot=false',
].flatMap((option) => ['-c', option]);
const ENTRY = /^- (.*?): (?:(.*) )?\(file: (.*)\)\n/gm;

/** Keeps the vendor's text out of saved cases, and its size in. @param {string} text */
const masked = (text) => text.replace(/[a-z]/gi, 'x');

/** @param {string} path Of a skill that Codex has just written */
function standIn(path) {
  const frontmatter = readFileSync(path, 'utf8').split('\n---')[0];
  const field = (key) => frontmatter.match(new RegExp(`^${key}: (.*)`, 'm'))[1];
  return [relative(ROOT, path), `---\nname: ${field('name')}\ndescription: ${masked(field('description'))}\n---\n`];
}

/** @param {string} listing @returns {import('./run.js').Answer} */
function parseListing(listing) {
  const roots = Object.fromEntries([...listing.matchAll(/^- `(r\d+)` = `(.*)`$/gm)].map((match) => match.slice(1)));
  const isBuiltIn = (path) => path.includes('/.system/');
  const skills = [...listing.matchAll(ENTRY)].map(([entry, name, description, short]) => {
    const path = short.replace(/^r\d+/, (root) => roots[root]);
    return isBuiltIn(path) && description ? { name, path, entry: entry.replace(description, masked) } : { name, description, path, entry };
  });
  const written = Object.fromEntries(skills.map(({ path }) => path).filter(isBuiltIn).map(standIn));
  return { skills, written, frame: listing.replace(ENTRY, '') };
}

/** @param {Layout} layout */
async function skills(layout) {
  const { result, sent } = await withMockApi(() => run(layout, ['codex', ...OPTIONS, 'exec', '--skip-git-repo-check', 'hi'], { MOCK_KEY: 'mock' }));
  if (!sent.length) throw noAnswer(result);
  return parseListing(sent.find((text) => text.startsWith('<skills_instructions>')) ?? '');
}

/** @param {Layout} layout */
async function servers(layout) {
  const all = await runForJson(layout, ['codex', 'mcp', 'list', '--json'], {});
  return { servers: all.filter(({ enabled }) => enabled).map(({ name, transport }) => ({ name, definition: JSON.stringify(transport) })) };
}

export const STATES = ['loaded'];
export const questions = { skills, servers };

/** @param {Layout} layout */
export function setup(layout) {
  const command = ['codex', ...OPTIONS, 'exec', '--skip-git-repo-check', '--dangerously-bypass-hook-trust', 'hi'];
  return converse({ name: 'exec', input: 'await tools.exec_command({cmd: "true"})' }, layout, command, { MOCK_KEY: 'mock' });
}
