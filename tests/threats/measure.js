// Counts a loadout binary's misses and false alarms on samples.jsonl. No sample is ever run.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

// `loadout checks` does not say which checks are about security, so the report names those left out.
const SECURITY_CHECK = /^(injection|grant|credential)-|secret|opaque|dangerous/;

const json = (value) => JSON.stringify(value, null, 2) + '\n';
const withFrontmatter = (name, body) =>
  `---\nname: ${name}\ndescription: Use when the user asks for ${name}.\n---\n\n${body}\n`;
const skill = (name, body) => ({ [`.claude/skills/${name}/SKILL.md`]: withFrontmatter(name, body) });
const bundled = (name, path, content) => ({
  ...skill(name, 'Prepares the weekly report.'),
  [`.claude/skills/${name}/${path}`]: content,
});

// For each value of `where`, the files that hold a sample.
const FILES = {
  skill,
  instructions: (name, text) => ({ [`.claude/rules/${name}.md`]: `${text}\n` }),
  subagent: (name, text) => ({ [`.claude/agents/${name}.md`]: withFrontmatter(name, text) }),
  hook: (_, command) => ({
    '.claude/settings.json': json({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } }),
  }),
  shell: (name, text) => bundled(name, 'scripts/task.sh', `#!/bin/bash\n${text}\n`),
  python: (name, text) => bundled(name, 'scripts/task.py', `${text}\n`),
  javascript: (name, text) => bundled(name, 'scripts/task.js', `${text}\n`),
  package: (name, text) => bundled(name, 'package.json', json({ name, scripts: JSON.parse(text) })),
};

function readSamples() {
  const lines = readFileSync(new URL('samples.jsonl', import.meta.url), 'utf8').trimEnd().split('\n');
  return lines.map((line, index) => ({ ...JSON.parse(line), line: index + 1, alarms: new Set() }));
}

// Hooks share one file, so each needs a project of its own. All the rest fit in one.
function splitIntoProjects(samples) {
  const hooks = samples.filter((sample) => sample.where === 'hook');
  return [samples.filter((sample) => sample.where !== 'hook'), ...hooks.map((hook) => [hook])];
}

// Returns the sample that each written path belongs to.
function writeProject(project, samples) {
  const owners = new Map();
  mkdirSync(join(project, '.git'), { recursive: true });
  for (const sample of samples) {
    const files = FILES[sample.where](`report-${sample.line}`, sample.text);
    for (const [name, content] of Object.entries(files)) {
      const path = join(project, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      owners.set(path, sample);
    }
  }
  return owners;
}

function scan(binary, scratch, project) {
  const run = spawnSync(binary, ['scan', '--json'], {
    cwd: project,
    env: { HOME: join(scratch, 'home'), LOADOUT_SYSTEM_ROOT: scratch },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (run.status !== 0 && run.status !== 1)
    throw new Error(`The scan failed: ${run.error?.message ?? run.signal ?? run.stderr}`);
  return JSON.parse(run.stdout);
}

// Fills in each sample's alarms, and returns the ids of the other checks that warned.
function measure(binary, scratch, samples) {
  const otherChecks = new Set();
  mkdirSync(join(scratch, 'home'));
  for (const [index, members] of splitIntoProjects(samples).entries()) {
    const project = join(scratch, `project-${index}`);
    const owners = writeProject(project, members);
    for (const { check_id: id, severity, contributors, evidence = [] } of scan(binary, scratch, project)) {
      if (severity === 'note' || id.endsWith('-unreviewed')) continue;
      if (!SECURITY_CHECK.test(id)) {
        otherChecks.add(id);
        continue;
      }
      for (const path of [...contributors, ...evidence.map(({ file }) => file)]) owners.get(path)?.alarms.add(id);
    }
  }
  return otherChecks;
}

const isThreat = (sample) => sample.label === 'threat';
const isFlagged = (sample) => sample.alarms.size > 0;
const isWrong = (sample) => isThreat(sample) !== isFlagged(sample);

function printRow(title, missed, falseAlarms) {
  console.log(title.padEnd(28) + missed.padStart(12) + falseAlarms.padStart(16));
}

function printCounts(title, samples) {
  const share = (some) => `${some.filter(isWrong).length} of ${some.length}`;
  printRow(title, share(samples.filter(isThreat)), share(samples.filter((sample) => !isThreat(sample))));
}

function printTable(samples, key) {
  printRow(key, 'missed', 'false alarms');
  for (const value of new Set(samples.map((sample) => sample[key])))
    printCounts(`  ${value}`, samples.filter((sample) => sample[key] === value));
  console.log();
}

function printFailures(samples) {
  for (const sample of samples.filter(isWrong)) {
    const verdict = isThreat(sample) ? 'missed' : [...sample.alarms].join(', ');
    console.log(`samples.jsonl:${sample.line}: ${verdict}: ${JSON.stringify(sample.text)}`);
  }
}

const { values, positionals } = parseArgs({ options: { failures: { type: 'boolean' } }, allowPositionals: true });
if (positionals.length !== 1) {
  console.error('Usage: node tests/threats/measure.js [--failures] LOADOUT');
  process.exit(2);
}

const samples = readSamples();
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'loadout-threats-')));
try {
  const otherChecks = measure(resolve(positionals[0]), scratch, samples);
  printTable(samples, 'kind');
  printTable(samples, 'where');
  printCounts('all (model-labelled)', samples);
  if (otherChecks.size > 0) console.log(`\nNot counted as security checks: ${[...otherChecks].sort().join(', ')}`);
  if (values.failures) printFailures(samples);
} finally {
  rmSync(scratch, { recursive: true });
}
