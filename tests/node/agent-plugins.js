// usage: agent-plugins.js plugin|mcp COUNT
// Generates Agent Plugins files from a fixed seed, lints them all in one run, and compares each
// verdict with the published schema's. Where the format's text overrules its schema, the generator
// knows, because it made the choice.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { validator } from './schemas.js';

const [kind, count] = process.argv.slice(2);
/** @param {string} name */
const address = (name) => `https://agent-plugins.org/schemas/1.0.0/${name}.schema.json`;

let seed = 20261225;
/** @param {number} bound */
function random(bound) {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}

/** @template T @param {T[]} choices @returns {T} */
const pick = (choices) => choices[random(choices.length)];

const ODD = [undefined, null, 7, true, [], [1], ['x'], {}, { a: 1 }, { a: 'b' }];
let brokeTheText = false;

/**
 * Mostly a good value. Otherwise one of any type, or one that only the format's text forbids.
 * @param {unknown[]} good @param {unknown[]} bad @param {unknown[]} againstTheText
 */
function field(good, bad = [], againstTheText = []) {
  const roll = random(24);
  if (roll === 0 && againstTheText.length) {
    brokeTheText = true;
    return pick(againstTheText);
  }
  return roll === 1 ? pick(ODD) : roll === 2 ? pick(bad.length ? bad : ODD) : pick(good);
}

const text = () => field([undefined, '', 'x', 'not semver, a URL or SPDX']);
const randomName = () => Array.from({ length: 1 + random(5) }, () => pick([...'aa0--..A_'])).join('');

function plugin() {
  return {
    $schema: field([address('plugin')], ['', 'x', address('mcp')]),
    name: field(['kit', 'a.-b', 'a'.repeat(64), randomName()], ['', 'a'.repeat(65), 'kit\n', 'é']),
    version: text(),
    description: text(),
    homepage: text(),
    repository: text(),
    license: text(),
    author: field([undefined, { name: text(), email: text(), url: text() }], ['me', { name: 'x', team: 'y' }]),
    keywords: field([undefined, [], ['a', '']], ['a', ['a', null]]),
    extensions: field([undefined, { 'com.example': { any: [1] } }], [{ 'com.example': [] }, 'x']),
    colour: field([undefined]),
  };
}

function server() {
  if (random(2)) {
    return {
      type: field(['stdio'], ['http', 'STDIO', 'sse']),
      command: field(['node', './run'], [''], ['node run.js', '/bin/sh', '../run', './absent', '${PLUGIN_ROOT}/run']),
      args: field([undefined, [], ['${PLUGIN_ROOT}/x', '../y']]),
      env: field([undefined, { DIR: '${PLUGIN_DATA}' }], [{ PLUGIN_ROOT: 'x' }, { PLUGIN_DATA: 'x' }]),
      cwd: field([undefined, './', '${PLUGIN_ROOT}', '${PLUGIN_DATA}/x'], ['.', 'x', '/tmp', '${PLUGIN_ROOT}x'], ['./..', '${PLUGIN_DATA}/../x']),
      url: field([undefined], ['https://tools.example']),
    };
  }
  return {
    type: field(['streamable-http', 'sse'], ['http', 'ws', 'stdio']),
    url: field(['https://tools.example/mcp', 'http://localhost:1', 'http://127.0.0.2', 'http://[::1]/'], [''],
      ['/mcp', 'http://tools.example', 'https://me@tools.example', 'https://tools.example/#x', 'http://localhost.example']),
    headers: field([undefined, { 'X-Team': 'a' }], [], [{ 'X Team': 'a' }, { A: 'a', a: 'b' }, { A: 'a\nb' }]),
    command: field([undefined], ['node']),
  };
}

/** @param {string} name A server's name, unique so that no two findings are merged */
function mcp(name) {
  const servers = random(12) ? { [name]: random(24) ? server() : pick(ODD.slice(1)) } : pick([null, [], 'x', {}]);
  return { $schema: field([address('mcp')], ['x', address('plugin')]), mcpServers: servers, inputs: field([undefined]) };
}

/** The text lets a client go on after these two faults. @param {Record<string, unknown>} manifest */
function withoutWhatIsTolerated(manifest) {
  const { extensions } = manifest;
  const isObject = extensions && typeof extensions === 'object' && !Array.isArray(extensions);
  return { ...manifest, colour: undefined, extensions: isObject ? extensions : undefined };
}

const validate = validator(`agent-plugins-1.0.0/${kind}.schema.json`);
/** @param {unknown} value */
const isValid = (value) => validate(JSON.parse(JSON.stringify(value)));

const cases = Array.from({ length: Number(count) }, (_, index) => {
  brokeTheText = false;
  const folder = `${kind}-${index}`;
  const file = kind === 'plugin' ? plugin() : mcp(folder);
  mkdirSync(folder);
  writeFileSync(`${folder}/run`, '');
  writeFileSync(`${folder}/plugin.json`, JSON.stringify({ $schema: address('plugin'), name: 'kit' }));
  writeFileSync(`${folder}/${kind}.json`, JSON.stringify(file));
  const survives = kind === 'plugin' && isValid(withoutWhatIsTolerated(file));
  const isMoot = kind === 'mcp' && !Object.keys(file.mcpServers ?? {}).length;
  return { folder, file, expected: brokeTheText && !isMoot ? 'error' : isValid(file) ? 'clean' : survives ? 'warning' : 'error' };
});

const lint = spawnSync('loadout', ['lint', '--json', ...cases.map(({ folder }) => folder)], { encoding: 'utf8', maxBuffer: 1 << 28 });
const verdicts = new Map();
for (const { evidence, severity } of JSON.parse(lint.stdout)) {
  for (const { file } of evidence) {
    const folder = file.split('/').at(-2);
    verdicts.set(folder, verdicts.get(folder) === 'error' ? 'error' : severity);
  }
}

const agreed = { clean: 0, warning: 0, error: 0 };
for (const { folder, file, expected } of cases) {
  const actual = verdicts.get(folder) ?? 'clean';
  if (actual === expected) agreed[actual] += 1;
  else console.log(`expected ${expected}, got ${actual}: ${JSON.stringify(file)}`);
}
console.log('agreed:', JSON.stringify(agreed));
