// Starts a real agent in the unpacked tree.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withMockApi } from '../mock-api.js';
import { ROOT } from '../tree.js';

/**
 * @typedef {object} Answer What an agent says about a tree
 * @property {{name: string, description?: string, path?: string, entry?: string}[]} [skills] `entry` is its line in the listing
 * @property {string} [frame] The listing without its entries
 * @property {{name: string, definition: string}[]} [servers] Those that it starts
 * @property {Record<string, string>} [written] Files that it adds to the tree, and then loads
 * @property {{request?: any, marks: string[], errors: string}} [session] See `converse`
 */

export const MODULES = '/agents/node_modules';
const PATIENCE_MS = 120000;

/**
 * The streams are files, because several agents exit before a pipe has drained.
 * @param {import('../tree.js').Layout} layout
 * @param {string[]} command
 * @param {Record<string, string>} variables
 * @param {string} [input]
 */
export async function run(layout, [program, ...args], variables, input = '') {
  writeFileSync('/tmp/stdin', input);
  const stdio = [openSync('/tmp/stdin', 'r'), openSync('/tmp/stdout', 'w'), openSync('/tmp/stderr', 'w')];
  // The caches hold only the agents' own unpacked and compiled code.
  const env = { PATH: process.env.PATH, HOME: join(ROOT, 'home'), XDG_CACHE_HOME: '/tmp/cache', NODE_COMPILE_CACHE: '/tmp/cache/node', ...variables, ...layout.env };
  const child = spawn(program, args, { cwd: join(ROOT, layout.cwd), env, stdio, detached: true, timeout: PATIENCE_MS, killSignal: 'SIGKILL' });
  const [code] = await once(child, 'exit');
  endGroup(child.pid);
  stdio.forEach((file) => closeSync(file));
  return { code, output: readFileSync('/tmp/stdout', 'utf8'), errors: readFileSync('/tmp/stderr', 'utf8') };
}

/** What it left running must not write into the next tree. @param {number} leader */
function endGroup(leader) {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
  }
}

/** @param {{code: number | null, output: string, errors: string}} result */
export const noAnswer = ({ code, output, errors }) => new Error(`exit ${code}: ${(errors + output).trim().slice(-400)}`);

/**
 * A session in which the model calls one tool. An agent that refuses to start sends no request.
 * @param {import('../mock-api.js').Call} call @param {Parameters<typeof run>} parameters
 * @returns {Promise<Answer>} The first request, and the files that hooks left at the root
 */
export async function converse(call, ...parameters) {
  const { result, first } = await withMockApi(() => run(...parameters), call);
  if (!first && !result.code) throw noAnswer(result);
  return { session: { request: first, marks: readdirSync(ROOT), errors: result.errors } };
}

/** @param {Parameters<typeof run>} parameters */
export async function runForJson(...parameters) {
  const result = await run(...parameters);
  try {
    return JSON.parse(result.output);
  } catch {
    throw noAnswer(result);
  }
}

/** @param {string} text @returns {any[]} */
export const jsonLines = (text) => text.split('\n').filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));

/** By the marks that they left in the tree, or in the mock's log. @param {string[]} paths */
export function startedServers(paths) {
  const marks = new Set([...readdirSync(ROOT), ...paths].flatMap((text) => text.match(/mark-\d+-[a-z-]+/) ?? []));
  return [...marks].map((mark) => ({ name: mark.replace(/^mark-\d+-/, ''), definition: mark }));
}

const XML_SKILL = /<skill>\s*<name>(.*)<\/name>\s*<description>([^]*?)<\/description>\s*<location>(.*)<\/location>/g;
const ENTITIES = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&apos;': "'", '&#39;': "'" };

/** @param {string[]} sent @param {string} [builtIn] The location given for the agent's own skills */
export function skillsInXml(sent, builtIn) {
  const unescaped = (text) => text.replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? entity);
  const listed = [...(sent.find((text) => text.search(XML_SKILL) >= 0) ?? '').matchAll(XML_SKILL)];
  return listed.filter((match) => match[3] !== builtIn).map(([, name, description]) => ({ name: unescaped(name), description: unescaped(description) }));
}
