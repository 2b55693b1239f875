// usage: spec-cases.js [loadout | skills-ref | claude]...
// Runs each named program from PATH on every skill of tests/data/spec-cases.jsonl, and prints where its
// answer is not the recorded one. With UPDATE=1 it prints the cases with the new answers instead.
// With no program, it prints the cases in which the recorded answers of `lint` and a validator differ.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const file = new URL('../data/spec-cases.jsonl', import.meta.url);
const cases = readFileSync(file, 'utf8').trim().split('\n').map((line) => JSON.parse(line));
const scratch = mkdtempSync(join(tmpdir(), 'loadout-spec-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

// The checks that judge the format, as opposed to the wording of a description.
const FORMAT_CHECKS = /^(spec-|frontmatter-(key|value)|allowed-tools|skill-(not-loaded|misread)|hook-|instruction-outdated)/;

function put(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function run(program, ...words) {
  const env = { PATH: process.env.PATH, HOME: join(scratch, 'home'), LOADOUT_SYSTEM_ROOT: scratch };
  const result = spawnSync(program, words, { cwd: scratch, env, encoding: 'utf8' });
  if (result.error || result.status > 1) throw new Error(`${program}: ${result.error ?? result.stderr}`);
  return result;
}

function claudeVerdict({ status, stdout }) {
  if (status) return 'error';
  return stdout.includes('Validating skill') ? 'warning' : 'valid';
}

const PROGRAMS = {
  loadout: (plugin) =>
    JSON.parse(run('loadout', 'lint', '--json', join(plugin, 'skills')).stdout)
      .filter((finding) => FORMAT_CHECKS.test(finding.check_id))
      .map((finding) => `${finding.severity} ${finding.check_id}`)
      .sort(),
  'skills-ref': (plugin, skill) => (run('skills-ref', 'validate', skill).status ? 'error' : 'valid'),
  claude: (plugin) => claudeVerdict(run('claude', 'plugin', 'validate', plugin)),
};

function compare(one, index, programs) {
  const plugin = join(scratch, `${index}`);
  const skill = join(plugin, 'skills', one.folder);
  const manifest = { name: 'shed', version: '1.0.0', description: 'A shed.', author: { name: 'Shed' } };
  put(join(plugin, '.claude-plugin/plugin.json'), JSON.stringify(manifest));
  put(join(skill, one.file ?? 'SKILL.md'), one.text);
  for (const program of programs) {
    const answer = PROGRAMS[program](plugin, skill);
    if (!process.env.UPDATE && JSON.stringify(answer) !== JSON.stringify(one[program])) {
      console.log(`${one.case}: ${program} says ${answer}, and not ${one[program]}`);
      process.exitCode = 1;
    }
    one[program] = answer;
  }
  if (process.env.UPDATE) console.log(JSON.stringify(one).replace(/[\ufeff]/g, '\\ufeff'));
}

// Claude Code's command does not judge by the specification, so only what it finds must be found too.
function printDifferences(one) {
  const has = (severity) => one.loadout.some((finding) => finding.startsWith(severity));
  const worst = ['error', 'warning', 'note'].find(has) ?? 'nothing';
  if (has('error') !== (one['skills-ref'] === 'error'))
    console.log(`${one.case}: ${worst}, and skills-ref says ${one['skills-ref']}`);
  if (one.claude !== 'valid' && !has('error') && !has(one.claude))
    console.log(`${one.case}: ${worst}, and claude says ${one.claude}`);
}

mkdirSync(join(scratch, 'home'));
const programs = process.argv.slice(2);
cases.forEach((one, index) => (programs.length ? compare(one, index, programs) : printDifferences(one)));
