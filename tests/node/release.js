// usage: release.js PROGRAMS RELEASE [--print]
// Holds the loadout in the folder PROGRAMS to all that a release offered. What a program offers is
// written as facts, one a line: its commands, flags, checks and tools, and the exit codes, JSON
// keys and fingerprints of the release's commands.txt. Each recorded fact must still hold.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { caseEnvironment } from './case-environment.js';

const tests = fileURLToPath(new URL('..', import.meta.url));
const [programs, release, print] = process.argv.slice(2);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'loadout-release-')));
process.on('exit', () => rmSync(scratch, { recursive: true }));
const root = join(scratch, 'root');
const env = {
  HOME: join(root, 'home'),
  LOADOUT_SYSTEM_ROOT: root,
  PATH: `${resolve(programs)}:${process.env.PATH}`,
  TESTS: tests,
  TZ: 'UTC',
  COLUMNS: '1000',
  GIT_ALLOW_PROTOCOL: 'file',
  ASAN_OPTIONS: 'exitcode=99',
  UBSAN_OPTIONS: 'exitcode=99',
  ...caseEnvironment,
};

// The objects whose keys are the names of the user's skills, agents or files.
const KEYED_BY_NAME = [
  /\$\.(coverage|reachable|plan\.target_harnesses_by_skill|events\[\]\.scan_results)$/,
  /\$\.(duplicates|drifted)(\.\*)?$/,
  /(status|insights|diagnose) \$\.skills$/,
];

const facts = new Set();
let cwd;

function startIn(folder) {
  rmSync(root, { recursive: true, force: true });
  if (folder.startsWith('faults/')) {
    renameSync(join(scratch, folder), root);
    cwd = join(root, 'proj');
  } else {
    mkdirSync(root);
    execFileSync(join(tests, 'release/unpack.sh'), [basename(release), root]);
    cwd = join(root, folder);
  }
}

function run(line, input = '') {
  return spawnSync('bash', ['--norc', '-c', line], { cwd, env, input, encoding: 'utf8' });
}

/** A null says nothing of a key's type, so it is recorded only as the key's presence. */
function addKeys(path, value) {
  facts.add(`key ${path}`);
  if (value === null) return;
  facts.add(`key ${path} is ${Array.isArray(value) ? 'array' : typeof value}`);
  if (Array.isArray(value)) {
    for (const item of value) addKeys(`${path}[]`, item);
  } else if (typeof value === 'object') {
    const isKeyedByName = KEYED_BY_NAME.some(pattern => pattern.test(path));
    for (const [key, item] of Object.entries(value)) addKeys(`${path}.${isKeyedByName ? '*' : key}`, item);
  }
}

function askServer(method, params) {
  const request = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  return JSON.parse(run('loadout mcp --allow-writes --allow-user-scope', `${request}\n`).stdout).result;
}

function addCommands() {
  for (const command of run("loadout completion --suggest -- ''").stdout.match(/^\S+(?= )/gm)) {
    facts.add(`command ${command}`);
    for (const [, flag, value] of run(`loadout ${command} --help`).stdout.matchAll(/^ {2}(--[a-z-]+)( [A-Z])?/gm)) {
      facts.add(`flag ${command} ${flag}${value ? ' VALUE' : ''}`);
      if (!value || flag === '--harness') continue;
      const [kind, ...choices] = run(`loadout completion --suggest -- ${command} ${flag} ''`).stdout.trim().split('\n');
      if (kind !== 'words' || flag === '--remove') continue;
      for (const choice of choices) facts.add(`flag ${command} ${flag} ${choice.split(' ')[0]}`);
    }
  }
}

function addChecksAndAgents() {
  for (const { id } of JSON.parse(run('loadout checks --json').stdout)) facts.add(`check ${id}`);
  const [, ...agents] = run("loadout completion --suggest -- scan --harness ''").stdout.match(/^\S+/gm);
  for (const agent of agents) facts.add(`agent ${agent}`);
}

function addTools() {
  for (const { name, inputSchema } of askServer('tools/list', {}).tools) {
    facts.add(`tool ${name}`);
    for (const [argument, schema] of Object.entries(inputSchema.properties)) {
      facts.add(`argument ${name} ${argument} is ${schema.type}`);
      if (!inputSchema.required?.includes(argument)) facts.add(`argument ${name} ${argument} is optional`);
      for (const choice of schema.enum ?? []) facts.add(`argument ${name} ${argument} may be ${choice}`);
    }
  }
}

function addJson(source, text) {
  if (/^[[{]/.test(text)) addKeys(`${source} $`, JSON.parse(text));
}

function addCommandLine(folder, line) {
  const { status, stdout } = run(line);
  facts.add(`exit ${status} in ${folder}: ${line}`);
  const command = line.split(' ')[1];
  if (line.includes('--format sarif')) addJson(`${command} --format sarif`, stdout);
  else if (/--json|--format json/.test(line)) addJson(command, stdout);
}

function addFindings(folder, line) {
  for (const finding of JSON.parse(run(`${line.replace('findings', 'loadout')} --json`).stdout))
    facts.add(`finding in ${folder}: ${finding.severity} ${finding.check_id} ${finding.fingerprint}`);
}

function addToolCall(folder, line) {
  const [, name, json] = line.match(/^call (\S+) '(.*)'$/);
  const result = askServer('tools/call', { name, arguments: JSON.parse(json) });
  facts.add(`${result.isError ? 'error' : 'success'} in ${folder}: ${line}`);
  addJson(name, result.content[0].text);
}

function addParagraph(paragraph) {
  const [heading, ...lines] = paragraph.trim().split('\n');
  const folder = heading.replace('in ', '');
  startIn(folder);
  for (const line of lines) {
    if (line.startsWith('loadout ')) addCommandLine(folder, line);
    else if (line.startsWith('findings ')) addFindings(folder, line);
    else if (line.startsWith('call ')) addToolCall(folder, line);
    else execFileSync('bash', ['--norc', '-c', line], { cwd, env });
  }
}

function printFacts() {
  const impliedByType = new Set([...facts].map(fact => fact.match(/^(key .*) is \w+$/)?.[1]));
  console.log([...facts].filter(fact => !impliedByType.has(fact)).sort().join('\n'));
}

const linesOf = file => readFileSync(join(release, file), 'utf8').split('\n').filter(line => line && !line.startsWith('#'));

function compare() {
  const corrected = new Set(linesOf('corrected.txt'));
  for (const fact of linesOf('offered.txt')) {
    if (facts.has(fact) !== corrected.has(fact)) continue;
    console.log(`${corrected.has(fact) ? 'listed as corrected, but still so' : 'lost'}: ${fact}`);
    process.exitCode = 1;
  }
}

execFileSync(join(tests, '../scripts/unpack-tree.sh'), [join(tests, 'release/faults.txt'), scratch]);
startIn('proj');
addCommands();
addChecksAndAgents();
addTools();
readFileSync(join(release, 'commands.txt'), 'utf8').split('\n\n').slice(1).forEach(addParagraph);
if (print) printFacts();
else compare();
