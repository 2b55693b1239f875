// usage: ledger-schema.js BUILD
// Holds loadout.schema.json to the program: with each of many values at each place that the schema
// describes, the schema must accept the file exactly when loadout reads it without a complaint.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Ajv from 'ajv';
import { caseEnvironment } from './case-environment.js';

const build = process.argv[2];
const schema = JSON.parse(readFileSync(join(build, 'loadout.schema.json'), 'utf8'));
const validate = new Ajv({ strict: true, strictRequired: false }).compile(schema);
const root = mkdtempSync(join(tmpdir(), 'loadout-schema-'));
process.on('exit', () => rmSync(root, { recursive: true }));

const ANY = [0, -1, 101, 0.5, 1.5, true, '', 'text', [], ['text'], [1], {}];
const WORDS = {
  harnesses: ['codex', 'Claude', ['all'], ['DETECTED', 'pi'], ['codex', 'nobody']],
  block_severity: ['high', 'Info', 'SEVERE'],
  max_risk_score: [100],
  strategy: ['Copy'],
  date: ['2026-07-19', '2026-13-01', '19.07.2026'],
  expires: ['2026-07-19', '2026-07-32'],
};
// For the tables whose keys the user chooses. The first is valid.
const KEYS = {
  checks: ['double-load', 'double-lod', ...schema.properties.checks.propertyNames.enum],
  harness: ['codex', 'CODEX', 'claude', 'nobody', 'all', ...schema.definitions.harness.anyOf[0].enum],
  skills: ['pdf', 'a b', '', '.', '..', '.Git', 'a/b', 'a\\b', 'a:b', 'a\tb', 'x'.repeat(200), 'x'.repeat(201)],
};

const followed = node => (node.$ref ? schema.definitions[node.$ref.split('/').pop()] : node);

function smallestValid(node) {
  if (node.enum) return node.enum[0];
  if (node.type === 'string') return 'text';
  if (node.type === 'array') return [];
  return Object.fromEntries((node.required ?? []).map(key => [key, smallestValid(node.properties[key])]));
}

/** Yields values for that place in the file, each with at most one fault. */
function* candidates(node, name) {
  yield* [...ANY, ...(WORDS[name] ?? []), ...(node.enum ?? node.anyOf?.[0].enum ?? [])];
  if (node.type === 'array') for (const item of candidates(followed(node.items))) yield [item];
  if (node.type !== 'object') return;
  const base = smallestValid(node);
  yield { ...base, unknown_key: 1 };
  for (const left of node.required ?? []) yield Object.fromEntries(Object.entries(base).filter(([key]) => key !== left));
  for (const [key, child] of Object.entries(node.properties ?? {}))
    for (const value of candidates(followed(child), key)) yield { ...base, [key]: value };
  if (!node.propertyNames) return;
  for (const key of KEYS[name]) yield { [key]: smallestValid(node.additionalProperties) };
  for (const value of candidates(node.additionalProperties)) yield { [KEYS[name][0]]: value };
}

const pairs = table => Object.entries(table).map(([key, value]) => `${JSON.stringify(key)} = ${toml(value)}`);

function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(', ')}]`;
  return typeof value === 'object' ? `{${pairs(value).join(', ')}}` : JSON.stringify(value);
}

/** The installer reads its two tables, and the doctor all others. */
function complaint(document) {
  writeFileSync(join(root, 'loadout.toml'), pairs(document).join('\n'));
  const command = 'install' in document || 'skills' in document ? 'status' : 'scan';
  const env = { HOME: root, LOADOUT_SYSTEM_ROOT: root, TZ: 'UTC', ...caseEnvironment };
  const run = spawnSync(join(build, 'loadout'), [command, '--json'], { cwd: root, env, encoding: 'utf8' });
  assert([0, 1, 2].includes(run.status), run.stderr);
  return run.stderr.split('\n').find(line => line.includes('loadout.toml'));
}

const counts = { accepted: 0, refused: 0 };
for (const [name, table] of Object.entries(schema.properties)) {
  for (const value of candidates(table, name)) {
    const document = { [name]: value };
    const said = complaint(document);
    counts[said ? 'refused' : 'accepted']++;
    if (validate(document) === !said) continue;
    console.log(`${pairs(document)}: the schema ${said ? `accepts it, but ${said}` : 'refuses it, but loadout does not'}`);
    process.exitCode = 1;
  }
}
console.log(counts);
assert(counts.accepted && counts.refused);
