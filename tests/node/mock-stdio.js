// usage: mock-stdio.js BEHAVIOUR [NUMBER]
// A stdio MCP server that behaves as no SDK would. "file" serves ./tools.json, which holds `tools`
// and perhaps `instructions`.
import { spawn } from 'node:child_process';
import { appendFileSync, readFileSync, writeSync } from 'node:fs';
import { createInterface } from 'node:readline';

// The variables that every case runs with, and the agents' marks.
const OF_THE_TESTS = /^(PATH|PWD|OLDPWD|SHLVL|_|ROOT|TESTS|TZ|LANG|LC_ALL|LOADOUT_SYSTEM_ROOT|BASH_ENV|GIT_CONFIG_NOSYSTEM|[A-Z]+SAN_OPTIONS|LD_PRELOAD|FAKETIME.*|CLAUDECODE|OPENCODE|GEMINI_CLI|PYTHONUNBUFFERED)$/;
const VERSIONS = { alien: '1999-01-01', newest: '2026-07-28' };

const [behaviour, argument] = process.argv.slice(2);
const number = Number(argument);
const served = behaviour === 'file' ? JSON.parse(readFileSync(argument ?? 'tools.json', 'utf8')) : {};

/** @param {unknown} message */
const say = (message) => process.stdout.write(`${JSON.stringify(message)}\r\n`);
/** @param {string} name @param {object} more */
const tool = (name, more = {}) => ({ name, description: `About ${name}.`, inputSchema: { type: 'object' }, ...more });
/** @param {number} levels */
const nested = (levels) => (levels ? { not: nested(levels - 1) } : {});

/** @param {string} text */
function flood(text) {
  const chunk = text.repeat(65536 / text.length);
  const more = () => process.stdout.write(chunk, more);
  more();
}

const answers = new Map();
/** Asks the client something, under an id that it has used itself. @param {string} method @param {number} id */
const ask = (method, id) => new Promise((resolve) => answers.set(id, resolve) && say({ jsonrpc: '2.0', id, method }));
let listings = 0;

/** Each gives the result of tools/list, or nothing for silence. */
const behaviours = {
  file: () => ({ tools: served.tools.map((one) => tool(one.name, one)) }),
  pages: ({ cursor }) => (cursor === undefined ? { tools: [tool('a')], nextCursor: '' } : cursor === '' ? { tools: [], nextCursor: 'x' } : { tools: [tool('b')], nextCursor: null }),
  circle: () => ({ tools: [tool('a')], nextCursor: 'again' }),
  restarts: ({ cursor }) => (cursor ? { tools: [tool('b')], nextCursor: '' } : { tools: [tool('a')], nextCursor: '2' }),
  picky: ({ cursor }, id) => (cursor === '' ? !say({ jsonrpc: '2.0', id, error: { code: -32602, message: 'Invalid cursor' } }) : { tools: [tool('a')], nextCursor: '' }),
  newest: ({ _meta }) => ({ tools: [tool(_meta['io.modelcontextprotocol/protocolVersion'])] }),
  slow: () => new Promise((resolve) => setTimeout(resolve, number, { tools: [tool('late')] })),
  paged: ({ cursor = '1' }) => ({ tools: [], nextCursor: Number(cursor) < number ? String(Number(cursor) + 1) : undefined }),
  many: () => ({ tools: Array.from({ length: number }, (_, index) => tool(`t${index}`)) }),
  deep: () => ({ tools: [tool('a', { inputSchema: { type: 'object', not: nested(number - 6) } })] }),
  changing: () => {
    say({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
    return { tools: [tool(`listing_${++listings}`)] };
  },
  chatty: async (_, id) => {
    process.stdout.write('Server ready\n{broken\n\xff\n\n[1]\n{"level":30,"id":2,"error":{"text":"a log line"}}\n{"jsonrpc":"2.0","id":null,"error":{}}\n');
    say([{ jsonrpc: '2.0', method: 'notifications/message' }, { jsonrpc: '2.0', id: 99, result: {} }]);
    const [ping, roots] = [await ask('ping', id), await ask('roots/list', 'r')];
    process.stdout.write('Listing...');
    return { tools: [tool(`ping_${JSON.stringify(ping.result)}`), tool(`roots_${roots.error.code}`)] };
  },
  echo: () => ({ tools: [tool('echo', { description: JSON.stringify([process.argv.slice(3), Object.entries(process.env).filter(([name]) => !OF_THE_TESTS.test(name)).sort(), process.cwd()]) })] }),
  crash: () => {
    writeSync(2, `\x1b[2Jcannot log in with ${process.env.API_KEY}\n`);
    process.exit(3);
  },
  hang: () => {
    const child = spawn('sleep', ['600']);
    process.on('SIGTERM', () => {});
    appendFileSync('pids', `${process.pid}\n${child.pid}\n`);
  },
  lines: () => flood('{"jsonrpc":"2.0","method":"notifications/progress"}\n'),
  endless: () => flood('x'),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params, ...answer } = JSON.parse(line);
  if (!method) answers.get(id)(answer);
  if (method === 'initialize') {
    const capabilities = behaviour === 'toolless' ? {} : { tools: {} };
    say({ jsonrpc: '2.0', id, result: { protocolVersion: VERSIONS[behaviour] ?? '2025-03-26', capabilities, instructions: served.instructions } });
  }
  const result = method === 'tools/list' && (await behaviours[behaviour](params, id));
  if (result) say({ jsonrpc: '2.0', id, result });
});
