// usage: check-examples.js [ID...]
// Lays out both examples of each check, as `loadout checks` gives them, and prints a line for each
// wrong one that is not reported and each right one that is. It runs inside an end-to-end case.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** @param {string} text */
const digest = (text) => createHash('sha256').update(text).digest('hex');
/** @param {number} count */
const words = (count) => Array.from({ length: count }, (_, index) => `w${index}`).join(' ');

function approvalOfRelease() {
  const file = '.claude/settings.json';
  const fingerprint = digest(`hook-unreviewed|${digest('Stop: make lint')}|${file}`);
  return `[[ack]]\ncheck = 'hook-unreviewed'\nskills = ['${file}']\nfingerprint = 'sha256:${fingerprint}'`;
}

/** The text that a ⟨description⟩ stands for. @param {string} description @param {string} path */
function standIn(description, path) {
  const count = description.match(/^(?:the same )?([\d,]+) words$/);
  if (count) return words(Number(count[1].replace(',', '')));
  const name = basename(dirname(path));
  const text = {
    'frontmatter': `---\nname: ${name}\ndescription: Use when writing release notes.\n---`,
    'U+202E': '\u202e',
    '200 characters of base64': createHash('shake256', { outputLength: 150 }).update('').digest('base64'),
    'a GitHub token': ['ghp', Buffer.from(digest('inert'), 'hex').toString('base64url').replace(/[-_]/g, 'q').slice(0, 36)].join('_'),
    'a commit': digest('commit').slice(0, 40),
    'a compiled program': `\x7fELF${'\0'.repeat(60)}`,
    'an approval of that hook by loadout 0.1.0': approvalOfRelease(),
  }[description];
  if (!text) throw new Error(`nothing stands for ⟨${description}⟩`);
  return text;
}

/** @param {string} path @param {string} text */
function writeFile(path, text) {
  const tool = text.match(/^⟨a server that lists⟩(.*)/s);
  if (!tool) return writeFileSync(path, text.replace(/⟨(.*?)⟩/g, (_, description) => standIn(description, path)));
  writeFileSync(`${path}.json`, `{"tools": [${tool[1]}]}`);
  const mock = new URL('mock-stdio.js', import.meta.url);
  return writeFileSync(path, `process.argv.push('file', ${JSON.stringify(`${path}.json`)}); await import('${mock}');`);
}

/** Whether the command reports the check. @param {string} id @param {string} command @param {string} example */
function isReported(id, command, example) {
  const root = mkdtempSync(join(process.env.ROOT, 'example-'));
  const [cwd, home] = ['project', 'home'].map((name) => join(root, name));
  for (const folder of [join(cwd, '.git'), join(home, '.claude')]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = test\nemail = test@example.com\n');
  const env = { ...process.env, HOME: home, LOADOUT_SYSTEM_ROOT: root, BASH_ENV: '' };
  const run = (/** @type {string} */ line) => spawnSync('bash', ['-c', line], { cwd, env, encoding: 'utf8' });
  if (example.includes('$ git')) run('git init');
  for (const part of example.split(/^(?==== |\$ )/m).filter(Boolean)) {
    const [, kind, heading, text] = part.match(/^(===|\$) (.*?)\n(.*)/s);
    if (kind === '$') {
      const step = run(heading);
      if (step.status) console.log(`${id}: '${heading}' failed: ${step.stderr}${step.stdout}`);
      continue;
    }
    const [name, target] = heading.split(' -> ');
    const path = name.startsWith('~/') ? join(home, name.slice(2)) : join(cwd, name);
    mkdirSync(dirname(path), { recursive: true });
    if (target) symlinkSync(target, path);
    else writeFile(path, text);
  }
  const { stdout, stderr } = run(`${command} --format sarif`);
  if (!stdout) throw new Error(`${id}: '${command}' failed: ${stderr}`);
  rmSync(root, { recursive: true });
  return JSON.parse(stdout).runs[0].results.some((result) => result.ruleId === id);
}

const chosen = process.argv.slice(2);
const checks = JSON.parse(spawnSync('loadout', ['checks', '--json'], { encoding: 'utf8' }).stdout);
for (const { id, example } of checks.filter((check) => !chosen.length || chosen.includes(check.id))) {
  if (!example.command) console.log(`${id} has no example`);
  else if (!isReported(id, example.command, example.wrong)) console.log(`${id}: the wrong example is not reported`);
  else if (isReported(id, example.command, example.right)) console.log(`${id}: the right example is reported`);
}
