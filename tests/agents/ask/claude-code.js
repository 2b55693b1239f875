// One session against the mock answers both questions: the request holds the listing, and the
// first event names the servers.
import { readdirSync } from 'node:fs';
import { MOCK_URL, withMockApi } from '../mock-api.js';
import { ROOT } from '../tree.js';
import { MODULES, converse, jsonLines, noAnswer, run } from './run.js';

export const PACKAGE = '@anthropic-ai/claude-code';

const PROGRAM = `${MODULES}/${PACKAGE}-linux-${process.arch}/claude`;
const VARIABLES = {
  ANTHROPIC_BASE_URL: MOCK_URL, ANTHROPIC_API_KEY: 'mock', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_TELEMETRY: '1', DISABLE_AUTOUPDATER: '1',
};
const LISTING = /^(The following skills are available.*\n\n)((?:- .*\n)+)/m;

/** @param {string} line "- name", then perhaps " (alias)", then perhaps ": description" */
function parseEntry(line) {
  const [, name, description] = line.match(/^- (.*?)(?: \(.*?\))?(?:: (.*))?$/s);
  return { name, description: description?.replaceAll('&lt;', '<').replaceAll('&gt;', '>'), entry: `${line}\n` };
}

/** A built-in skill is one whose name is nowhere in the tree. @param {string} name @param {import('../tree.js').Layout} layout */
function comesFromTree(name, layout) {
  const paths = [...Object.keys(layout.files), ...Object.keys(layout.symlinks)];
  return name.includes(':') || paths.some((path) => path.split('/').some((part) => part === name || part === `${name}.md`));
}

/** @param {import('../tree.js').Layout} layout @returns {Promise<import('./run.js').Answer>} */
async function session(layout) {
  const { result, sent } = await withMockApi(() => run(layout, [PROGRAM, '-p', 'hi', '--output-format', 'stream-json', '--verbose'], VARIABLES));
  const start = jsonLines(result.output).find((event) => event.subtype === 'init');
  if (!start || !sent.length) throw noAnswer(result);
  const [, frame, lines] = sent.map((text) => `${text}\n`.match(LISTING)).find(Boolean) ?? ['', '', ''];
  const marks = readdirSync(ROOT);
  const onlyMark = (name) => {
    const found = marks.filter((mark) => mark.replace(/^mark-\d+-/, '') === name);
    return found.length === 1 && !start.mcp_servers.some((server) => server.name.endsWith(`:${name}`)) ? found[0] : '';
  };
  return {
    frame,
    skills: lines.split('\n').filter(Boolean).map(parseEntry).filter(({ name }) => comesFromTree(name, layout)),
    servers: start.mcp_servers.filter(({ status }) => status !== 'disabled').map(({ name }) => ({ name, definition: onlyMark(name) })),
  };
}

export const STATES = ['loaded'];
export const questions = { skills: session };

/** @param {import('../tree.js').Layout} layout */
export const setup = (layout) => converse({ name: 'Bash', input: { command: 'true' } }, layout, [PROGRAM, '-p', 'hi'], VARIABLES);
