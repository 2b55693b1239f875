// usage: fix-properties.js recorded|mixed
// Runs `fix` on the broken and healthy set-ups of tests/data/faults.jsonl, as they are or in seeded
// mixtures. Whatever it changes, a second run must change nothing, all other bytes must stay, and
// `undo` must bring back the starting tree.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

/**
 * @typedef {{name: string, harness: string, expect: string, path: string, cwd: string,
 *   files: Record<string, string>, executable: string[]}} SetUp
 * @typedef {{kind: string, path: string, target: ?string}} Edit
 * @typedef {{outcome: string, diff: string, steps: {fingerprint: string, edits: Edit[]}[]}} Change
 */

const root = path.join(fs.realpathSync('.'), '../set-up');
/** @type {SetUp[]} */
const setUps = fs.readFileSync(new URL('../data/faults.jsonl', import.meta.url), 'utf8')
  .replaceAll('{ROOT}', root).trim().split('\n').map((line) => JSON.parse(line));

let seed = 20261229;
/** @param {number} bound */
function random(bound) {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}

/** @param {SetUp} setUp */
function plant(setUp) {
  fs.rmSync(root, { recursive: true, force: true });
  for (const folder of ['home', setUp.cwd]) fs.mkdirSync(path.join(root, folder), { recursive: true });
  for (const [name, text] of Object.entries(setUp.files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { mode: setUp.executable.includes(name) ? 0o755 : 0o640 });
  }
}

// The mode and the content of all but loadout's own records, by path.
function snapshot() {
  const names = fs.readdirSync(root, { recursive: true, encoding: 'utf8' });
  return new Map(names.filter((name) => !name.includes('.loadout')).map((name) => {
    const file = path.join(root, name);
    const status = fs.lstatSync(file);
    return [file, { mode: status.mode, text: status.isFile() ? fs.readFileSync(file, 'utf8') : '' }];
  }));
}

/** @param {SetUp} setUp @param {string[]} words */
function loadout(setUp, ...words) {
  const env = { ...process.env, HOME: `${root}/home`, LOADOUT_SYSTEM_ROOT: root };
  if (setUp.harness && words[0] !== 'undo') words.push('--harness', setUp.harness);
  const run = spawnSync('loadout', [...words, '--json'], { cwd: path.join(root, setUp.cwd), env, encoding: 'utf8' });
  assert(run.status === 0 || (run.status === 1 && words[0] === 'scan'), `${setUp.name}: ${words[0]}: ${run.stderr}`);
  return JSON.parse(run.stdout);
}

// No more lines are gone than the diff shows, and no file changes that no edit names.
/** @param {ReturnType<snapshot>} before @param {Change} change */
function keepsTheRest(before, change) {
  const after = snapshot();
  const named = change.steps.flatMap((step) => step.edits.map((edit) => edit.path));
  let gone = 0;
  for (const [file, old] of before) {
    const now = after.get(file);
    if (!named.some((name) => `${file}/`.startsWith(`${name}/`))) assert.deepEqual(now, old, file);
    if (!now) continue;
    const kept = new Set(now.text.split('\n'));
    gone += old.text.split('\n').filter((line) => !kept.has(line)).length;
    if (old.text.includes('\r\n')) assert.doesNotMatch(now.text, /[^\r]\n/, file);
  }
  return gone <= change.diff.split('\n').filter((line) => /^-(?!-- )/.test(line)).length;
}

/** @param {SetUp} setUp @returns {boolean} Whether anything was fixed. */
function tryFix(setUp) {
  plant(setUp);
  const before = snapshot();
  /** @type {Change} */
  const change = loadout(setUp, 'fix', '--yes');
  assert(keepsTheRest(before, change), `${setUp.name}: a line is gone that the diff does not show`);
  if (!change.steps.length) return false;
  assert.notEqual(setUp.expect, 'quiet', `${setUp.name} is healthy`);
  assert.equal(loadout(setUp, 'fix', '--yes').outcome, 'nothing_to_do', setUp.name);
  loadout(setUp, 'undo', '--yes');
  assert.deepEqual(snapshot(), before, setUp.name);
  return true;
}

// Several set-ups in one tree, for every agent at once, with some files in CRLF.
/** @param {SetUp[]} parts @returns {SetUp} */
function mixture(parts) {
  const files = Object.fromEntries(parts.flatMap((part) => Object.entries(part.files)));
  for (const name of Object.keys(files)) {
    if (/\.(json|toml|md)$/.test(name) && random(3) === 0) files[name] = files[name].replace(/\r?\n/g, '\r\n');
  }
  const name = parts.map((part) => part.name).join(' + ');
  return { name, harness: '', expect: 'alarm', path: '', cwd: 'proj', files, executable: parts.flatMap((part) => part.executable) };
}

if (process.argv[2] === 'recorded') {
  console.log(setUps.filter(tryFix).map((setUp) => setUp.name).join('\n'));
} else {
  const broken = setUps.filter((setUp) => setUp.expect !== 'quiet');
  const mixtures = Array.from({ length: 30 }, () => mixture(Array.from({ length: 8 }, () => broken[random(broken.length)])));
  console.log(mixtures.filter(tryFix).length > mixtures.length / 2 ? 'most mixtures had fixes' : 'too few had fixes');
}
