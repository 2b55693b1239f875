// Puts a tree to a real agent, and writes down the answer as a scenario for tests/scenarios.c.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import { MODULES } from './ask/run.js';
import { stringsIn } from './mock-api.js';
import { ROOT, layOut, unpack } from './tree.js';

/** @typedef {import('./tree.js').Layout} Layout @typedef {import('./tree.js').Part} Part @typedef {import('./ask/run.js').Answer} Answer */
/** @typedef {Awaited<ReturnType<typeof loadAgent>>} Agent */

const ANSWERS = '/output/answers';
// A session's own, which costs a few tokens more or less each time.
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** @param {string} id */
export async function loadAgent(id) {
  const { PACKAGE, STATES, questions, setup } = await import(`./ask/${id}.js`);
  const { grow, complete = (parts) => parts } = await import(`./trees/${id}.js`);
  const { version } = JSON.parse(readFileSync(`${MODULES}/${PACKAGE}/package.json`, 'utf8'));
  const method = [`ask/${id}.js`, 'ask/run.js', 'mock-api.js', 'sandbox.sh'].map((file) => readFileSync(new URL(file, import.meta.url), 'utf8'));
  const setups = setup && (await import(`./setups/${id}.js`));
  return { id, version, method, states: STATES, questions, setup, grow, complete, setups };
}

/** Answers are kept, so that checking a fix does not start the agent again. @param {Agent} agent @param {string} question @param {Layout} layout @returns {Promise<Answer>} */
async function ask(agent, question, layout) {
  const file = `${ANSWERS}/${createHash('sha256').update(JSON.stringify([agent.version, agent.method, question, layout])).digest('hex')}.json`;
  if (!existsSync(file)) {
    const answer = await (question === 'setup' ? agent.setup : agent.questions[question])(unpack(layout));
    for (const skill of answer.skills ?? []) skill.path &&= relative(ROOT, realpathSync(skill.path));
    mkdirSync(ANSWERS, { recursive: true });
    writeFileSync(file, JSON.stringify(answer).replaceAll(ROOT, '{ROOT}'));
  }
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** @param {Answer} answer */
function describeSkills({ skills, frame }) {
  const described = skills.filter(({ name, description }) => description !== undefined && skills.filter((other) => other.name === name).length === 1);
  const entries = {};
  for (const { name, entry } of skills) entries[name] = (entries[name] ?? '') + entry;
  return {
    listed: [...new Set(skills.map(({ name }) => name))],
    descriptions: Object.fromEntries(described.map(({ name, description }) => [name, description])),
    ...(skills.some(({ path }) => path) && { skill_files: skills.map(({ path }) => path) }),
    ...(frame !== undefined && { entries, frame }),
  };
}

/** The mark in a server's definition shows which file won its name. @param {Answer} answer @param {Part[]} parts */
function describeServers({ servers }, parts) {
  const fileOf = ({ name, definition }) => {
    const mark = definition.match(/mark-\d+-/)?.[0];
    const isAdjusted = parts.some((part) => part.adjusts && part.key.includes(name));
    return mark && !isAdjusted ? parts.find((part) => part.key && JSON.stringify(part.value).includes(mark)).path : undefined;
  };
  return { servers: servers.map(({ name }) => name), server_files: Object.fromEntries(servers.map((server) => [server.name, fileOf(server)])) };
}

/**
 * @param {Agent} agent
 * @param {import('./tree.js').Tree} tree
 * @param {string[]} questions
 */
export async function record(agent, tree, questions) {
  const parts = agent.complete(tree.pieces.flat());
  const layout = layOut(tree.cwd, parts);
  const answer = {};
  for (const question of questions) Object.assign(answer, await ask(agent, question, layout));
  return {
    harness: agent.id,
    version: agent.version,
    ...layout,
    files: { ...layout.files, ...answer.written },
    states: agent.states,
    ...(answer.skills && describeSkills(answer)),
    ...(answer.servers && describeServers(answer, parts)),
  };
}

/** What the model reads of a request: its texts, and its tools as JSON. @param {any} request */
function promptOf({ system, systemInstruction, messages, contents, input, tools }) {
  const textsIn = (value) => {
    if (value?.type === 'additional_tools') return [JSON.stringify(value.tools)];
    if (typeof value === 'string') return [value];
    return Object.entries(value ?? {}).flatMap(([key, inner]) => (['type', 'role', 'id', 'cache_control'].includes(key) ? [] : textsIn(inner)));
  };
  return [...textsIn([system, systemInstruction, messages, contents, input]), JSON.stringify(tools ?? [])].join('\n');
}

/**
 * In Gemini's tree of files, what is outside the dot folders and was not sent belongs to the project, not to its set-up.
 * @param {string} prompt @param {string} cwd @param {string[]} sent Paths
 */
function withoutProjectFiles(prompt, cwd, sent) {
  const branches = /^[├└]───([^.\n].*)\n(?:[│ ]+[├└]───.*\n)*/gm;
  const sentIn = (name) => sent.filter((path) => path.startsWith(`${cwd}/${name}`));
  const leadsTo = (paths) => (line) => paths.some((path) => path.includes(`/${line.split('───')[1].trim()}`));
  return prompt.replace(branches, (branch, name) => branch.split(/(?<=\n)/).filter(leadsTo(sentIn(name))).join(''));
}

/** A tag before an extension is only a file's name. Codex lists a skill by its path alone. @param {Part} part @param {string} sent */
function isSent({ kind, tag, path, text }, sent) {
  // One with a shared name and no description has nowhere to carry its tag.
  if (text.includes('name: reviewer') && !text.includes(tag) && /^- \**reviewer\**: (?!Use)/m.test(sent)) return true;
  return new RegExp(`${tag}(?!\\.(md|toml))`).test(sent) || (kind === 'skill' && sent.includes(`/${path.split('/').slice(-2).join('/')})`));
}

/**
 * @param {Agent} agent
 * @param {import('./tree.js').Tree} tree
 * @param {(text: string) => number} countTokens
 */
export async function recordSetup(agent, { cwd, ground, pieces }, countTokens) {
  const parts = [...ground, ...pieces.flat()];
  const layout = layOut(cwd, parts);
  const { request, marks, errors } = (await ask(agent, 'setup', layout)).session;
  const scenario = { harness: agent.id, version: agent.version, ...layout, starts: Boolean(request) };
  if (!request) return { ...scenario, said: errors.trim().slice(-200) };
  const bare = (await ask(agent, 'setup', layOut(cwd, ground))).session.request;
  const sent = stringsIn(request).join('\n');
  const files = (kind) => parts.filter((part) => part.kind === kind && layout.files[part.path] === part.text && isSent(part, sent)).map(({ path }) => path);
  const instructions = files('instruction');
  const tokens = (body) => countTokens(withoutProjectFiles(promptOf(body), cwd, instructions).replaceAll('{ROOT}', ROOT).replace(UUID, ''));
  return {
    ...scenario,
    states: ['loaded'],
    skill_files: files('skill'),
    subagent_files: files('subagent'),
    instructions,
    hook_states: agent.setups.HOOK_STATES ?? ['loaded'],
    hooks: marks.filter((mark) => mark.startsWith('hook-')),
    added_tokens: tokens(request) - tokens(bare),
  };
}
