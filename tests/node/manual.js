// usage: manual.js BUILD [PAGE...]
// Runs the examples of the manual and of --help in copies of the example loadout, and follows the manual's links.
// CONTRIBUTING.md says what is held to what.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv';
import MarkdownIt from 'markdown-it';
import { caseEnvironment } from './case-environment.js';

const top = fileURLToPath(new URL('../..', import.meta.url));
const [build, ...chosenPages] = process.argv.slice(2);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'loadout-manual-')));
process.on('exit', () => rmSync(scratch, { recursive: true }));

// No example may leave this machine: git gets local repositories only, and libcurl a proxy that refuses.
const proxy = createServer((request, response) => response.writeHead(503).end());
await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
const OFFLINE = { GIT_ALLOW_PROTOCOL: 'file', all_proxy: `http://127.0.0.1:${proxy.address().port}` };

const MISUSE = /^Try 'loadout .*--help'|^loadout: .*(unknown (harness|check)|did you mean)/m;
const FINDING = /^ *\[[0-9a-f]{4}\] /m;

function freshExample() {
  const root = mkdtempSync(join(scratch, 'example-'));
  execFileSync(join(top, 'scripts/unpack-tree.sh'), [join(top, 'examples/orchard.txt'), root]);
  return root;
}

/** Resolves to the exit code, and to stdout and stderr together. */
function run(root, line) {
  const env = { ...OFFLINE, TZ: 'UTC', HOME: join(root, 'home'), LOADOUT_SYSTEM_ROOT: root, PATH: `${build}:${process.env.PATH}` };
  Object.assign(env, { ASAN_OPTIONS: 'exitcode=99', UBSAN_OPTIONS: 'exitcode=99', ...caseEnvironment });
  return new Promise(resolve => {
    const child = execFile('bash', ['--norc', '-c', `exec 2>&1 </dev/null\n${line}`], { cwd: join(root, 'orchard'), env }, (_, output) =>
      resolve({ status: child.exitCode, output }),
    );
  });
}

async function checkedRun(root, line) {
  const { status, output } = await run(root, line);
  if (![0, 1, 2].includes(status) || MISUSE.test(output) || /^bash: /m.test(output))
    throw new Error(`'${line}' ended with ${status}:\n${output}`);
  return { status, output };
}

const checkedOutput = async (root, line) => (await checkedRun(root, line)).output;

/** Each shown line must be in the output, in order. Wrapping is free, and "…" stands for any text. */
function compareExcerpt(shown, output) {
  const squeezed = text => text.replace(/\s+/g, ' ').trim();
  let rest = squeezed(output);
  for (const piece of shown.split(/[\n…]/).map(squeezed)) {
    const at = rest.indexOf(piece);
    if (at < 0) throw new Error(`'${piece}' is not, or not there, in the real output:\n${output}`);
    rest = rest.slice(at + piece.length);
  }
}

const isOurs = line => /^([A-Z_]+=\S* )*loadout /.test(line);
const joinContinued = text => text.replace(/\\\n/g, '');

async function checkCommands(text) {
  const lines = joinContinued(text).split('\n').map(line => line.trim()).filter(isOurs);
  const root = lines.length ? freshExample() : '';
  for (const line of lines) await checkedOutput(root, line);
}

async function checkTranscript(root, text) {
  let last;
  for (const step of joinContinued(text).split(/^\$ /m).slice(1)) {
    const [line, ...shown] = step.split('\n');
    if (line === 'echo $?') {
      if (shown[0] !== String(last.status)) throw new Error(`the exit code is ${last.status}, not ${shown[0]}:\n${last.output}`);
      continue;
    }
    const ours = line.replace(/^make run ARGS="(.*)"/, 'loadout $1').replace(/^make run\b/, 'loadout scan');
    if (!isOurs(ours)) throw new Error(`'${line}' is not a loadout command, so its output cannot be checked`);
    last = await checkedRun(root, ours);
    compareExcerpt(shown.join('\n'), last.output);
  }
}

/** The schema with no room for keys that it does not describe, so that it cannot fall behind the manual. */
function closedSchema() {
  const close = (_, node) => (node.properties ? { additionalProperties: false, ...node } : node);
  return new Ajv().compile(JSON.parse(readFileSync(join(build, 'loadout.schema.json'), 'utf8'), close));
}
const validate = closedSchema();
const describe = ({ instancePath, message, params }) => `${instancePath || '/'} ${message} ${Object.values(params)}`;

async function checkLedger(text) {
  const root = freshExample();
  const file = join(root, 'orchard/loadout.toml');
  writeFileSync(file, text);
  const document = JSON.parse(execFileSync(join(build, 'tests/toml_to_json'), [file], { stdio: 'pipe' }));
  if (!validate(document)) throw new Error(`the schema refuses it: ${describe(validate.errors[0])}`);
  const { output } = await run(root, 'loadout scan >/dev/null; loadout status >/dev/null');
  if (output.includes('loadout.toml')) throw new Error(output);
}

/** A command in running text often lacks its arguments, so only its name and options are tried. */
async function checkMention(root, text) {
  const [, name, ...words] = text.split(' ');
  if (/^(--)?help$/.test(name) || !/^(--)?[a-z]/.test(name)) return;
  const output = await checkedOutput(root, `loadout '${name}' --help`);
  for (const option of words.flatMap(word => word.match(/^--[a-z][a-z-]*/) ?? []))
    if (!output.includes(`  ${option} `)) throw new Error(`'loadout ${name}' has no ${option}`);
}

const parsePage = page => new MarkdownIt().parse(readFileSync(page, 'utf8'), {});

/** The anchors that GitHub gives a page's headings. */
function anchorsOf(page) {
  const titles = parsePage(page).filter((_, i, tokens) => tokens[i - 1]?.type === 'heading_open');
  return titles.map(title => title.content.toLowerCase().replace(/[^\w -]/g, '').replace(/ /g, '-'));
}

async function checkLink(page, address) {
  if (/^[a-z]+:/.test(address)) return;
  const [path, anchor] = address.split('#');
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(target)) throw new Error(`the link to ${address} leads nowhere`);
  if (anchor && !anchorsOf(target).includes(anchor)) throw new Error(`the link to ${address} names no heading`);
}

/** pageExample gives the copy that a page's transcripts share, so that each goes on where the last ended. */
async function checkBlock({ info, content }, pageExample) {
  const language = info.trim();
  if (['sh', 'bash'].includes(language)) await checkCommands(content);
  else if (language === 'toml') await checkLedger(content);
  else if (language === 'console' || (!language && content.startsWith('$ '))) await checkTranscript(pageExample(), content);
  else if (!language && FINDING.test(content)) await checkTranscript(freshExample(), `$ loadout scan\n${content}`);
}

function report(place) {
  return error => {
    console.log(`${place}: ${error.message.trim()}`);
    process.exitCode = 1;
  };
}

async function checkPage(page, root) {
  let line = 0;
  let shared;
  const pageExample = () => (shared ??= freshExample());
  for (const token of parsePage(page)) {
    line = token.map ? token.map[0] + 1 : line;
    const fail = report(`${relative('.', page)}:${line}`);
    if (token.type === 'fence') await checkBlock(token, pageExample).catch(fail);
    for (const child of token.children ?? []) {
      const address = child.attrGet('href') ?? child.attrGet('src');
      if (address) await checkLink(page, address).catch(fail);
      if (child.type === 'code_inline' && /^loadout \S/.test(child.content)) await checkMention(root, child.content).catch(fail);
    }
  }
}

async function checkHelp(root) {
  const names = (await checkedOutput(root, "loadout completion --suggest -- ''")).match(/^\S+(?= )/gm);
  for (const name of ['', ...names]) {
    const examples = (await checkedOutput(root, `COLUMNS=100 loadout ${name} --help`)).split('Examples:')[1];
    // "source" at the end of a pipe is fish's.
    await checkCommands(examples.replace(/\| source.*/, '')).catch(report(`loadout ${name} --help`));
  }
}

const markdownIn = folder => readdirSync(folder).filter(name => name.endsWith('.md')).map(name => join(folder, name));
const example = freshExample();
for (const page of chosenPages.length ? chosenPages : [top, join(top, 'docs')].flatMap(markdownIn)) await checkPage(page, example);
if (!chosenPages.length) await checkHelp(example);
