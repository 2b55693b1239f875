// usage: under-wine.js LOADOUT CASE RESULT
// Runs a case of tests/e2e against the Windows program, keeps the transcript in RESULT, and compares
// it step by step. A step may differ only for a reason in tests/windows/left-out.txt.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';

const [program, file, result] = process.argv.slice(2);
const name = basename(file, '.txt');
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

function readRules() {
  const rules = [];
  let reason = '';
  for (const line of readFileSync(beside('../windows/left-out.txt'), 'utf8').split('\n')) {
    if (/^[A-Za-z]/.test(line)) reason = line;
    const [, cases, text] = /^ +(\S+)(?: +(.*))?$/.exec(line) ?? [];
    if (cases === '*' || cases === name) rules.push({ reason, text });
  }
  return rules;
}

// A section is the steps from one comment to the next.
function readSteps(path) {
  const whole = readFileSync(path, 'latin1').replaceAll(/\/?Z:\{ROOT\}/g, '{ROOT}').replaceAll('{TODAY}', new Date().toISOString().slice(0, 10));
  const steps = [];
  let section = { text: '' };
  for (const line of whole.slice(whole.indexOf('\n===\n') + 5).split('\n')) {
    if (line.startsWith('# ') && steps.at(-1)?.section === section) section = { text: '' };
    if (line.startsWith('$ ')) steps.push({ section, command: line, output: '' });
    if (/^[#$>] /.test(line)) section.text += `${line}\n`;
    else if (steps.length) steps.at(-1).output += `${line}\n`;
  }
  return steps;
}

function linesLacking(step, other, sign) {
  const theirs = new Set(other.output.split('\n'));
  return step.output.split('\n').filter((line) => !theirs.has(line)).map((line) => `${sign} ${line}\n`).join('');
}

const rules = readRules();
const whole = rules.find((rule) => !rule.text);
if (whole) {
  console.log(`${name}: left out. ${whole.reason}`);
  process.exit(0);
}

const unrun = rules.filter((rule) => rule.text.startsWith('!')).map((rule) => rule.text.slice(1));
const runnable = (step) => (unrun.some((text) => step.includes(text)) ? '$ echo not run' : step);
writeFileSync(result, readFileSync(file, 'latin1').replace(/^\$ .*(\n> .*)*/gm, runnable), 'latin1');
// The cases paste commands into bash, and expect symbolic links and the agents' rules for Linux.
const env = { ...process.env, UPDATE: '1', CASE_ENV: `${process.env.CASE_ENV} LOADOUT_SHELL=sh LOADOUT_SYSTEM=unix NTFS=symbolic` };
const run = spawnSync(beside('../run-case.sh'), [program, result], { env, stdio: 'inherit', timeout: 20 * 60_000 });
if (run.status !== 0) process.exit(1);

const actual = readSteps(result);
let excused = 0;
let failed = 0;
for (const [index, step] of readSteps(file).entries()) {
  if (step.output === actual[index].output) continue;
  if (rules.some((rule) => step.section.text.includes(rule.text.replace(/^!/, '')))) {
    excused++;
    continue;
  }
  failed++;
  process.stdout.write(`${name}: ${step.command}\n${linesLacking(step, actual[index], '-')}${linesLacking(actual[index], step, '+')}`, 'latin1');
}
console.log(`${name}: ${actual.length - excused - failed} steps agree, ${excused} differ for a stated reason, ${failed} failed`);
process.exitCode = failed ? 1 : 0;
