// A tree is a list of parts, any of which can be taken away and leave a tree. That is what lets one
// be shrunk. This file turns parts into files.
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/**
 * @typedef {object} Part
 * @property {string} [path] Below the root
 * @property {string} [text] It is a file,
 * @property {string} [link] or a link,
 * @property {string[]} [key] or one setting in a JSON or TOML file,
 * @property {keyof BLEMISHES} [blemish] or a fault in that file's syntax,
 * @property {string} [variable] or a variable.
 * @property {any} [value] Of the setting or the variable
 * @property {boolean} [adjusts] A server's entry that has no command of its own
 * @property {boolean} [builtIns] Leaves the agent's own skills on
 * @property {'skill' | 'subagent' | 'instruction'} [kind] Of a file that holds `tag`
 * @property {string} [tag] A word that is in no other file
 *
 * @typedef {{cwd: string, pieces: Part[][], ground?: Part[]}} Tree A piece is the parts that were made together. A set-up stands on `ground`.
 * @typedef {{cwd: string, env: Record<string, string>, files: Record<string, string>, symlinks: Record<string, string>}} Layout
 */

// As long as the folder in which tests/scenarios.c replays a tree.
export const ROOT = '/tmp/loadout-scenario-000000';

/** @type {Record<string, (text: string) => string>} */
const BLEMISHES = {
  bom: (text) => `\uFEFF${text}`,
  comment: (text) => `// note\n${text}`,
  comma: (text) => text.replace(/}$/, ',}'),
};

/** @param {any} value */
const isMap = (value) => typeof value === 'object' && !Array.isArray(value);

/** @param {any} value @returns {string} */
function inlineToml(value) {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(', ')}]`;
  return isMap(value) ? `{${tomlPairs(value).join(', ')}}` : JSON.stringify(value);
}

/** @param {object} map */
const tomlPairs = (map) => Object.entries(map).map(([key, value]) => `${JSON.stringify(key)} = ${inlineToml(value)}`);

/** Lists add up. @param {any} document @param {string[]} key @param {any} value */
function setKey(document, [first, ...rest], value) {
  const old = document[first];
  if (rest.length) setKey((document[first] = isMap(old) ? old : {}), rest, value);
  else document[first] = Array.isArray(old) && Array.isArray(value) ? [...old, ...value] : structuredClone(value);
}

/** @param {string} path @param {Part[]} parts All that have this path */
function settingsText(path, parts) {
  const document = {};
  for (const { key, value } of parts) if (key) setKey(document, key, value);
  if (path.endsWith('.toml')) return `${tomlPairs(document).join('\n')}\n`;
  const blemish = parts.find((part) => part.blemish)?.blemish;
  return blemish ? BLEMISHES[blemish](JSON.stringify(document)) : JSON.stringify(document);
}

/** @param {string} inner @param {string} outer */
const isWithin = (inner, outer) => `${inner}/`.startsWith(`${outer}/`);

/** Of two parts that want one place, the first gets it. @param {string} cwd @param {Part[]} parts @returns {Layout} */
export function layOut(cwd, parts) {
  const layout = { cwd, env: {}, files: {}, symlinks: {} };
  const taken = [];
  for (const { path, text, link, blemish, variable, value } of parts) {
    if (variable) layout.env[variable] = value;
    if (!path || blemish || isWithin(cwd, path) || taken.some((other) => isWithin(path, other) || isWithin(other, path))) continue;
    taken.push(path);
    if (link) layout.symlinks[path] = link;
    else layout.files[path] = text ?? settingsText(path, parts.filter((part) => part.path === path));
  }
  return layout;
}

/** @param {string} path */
function withFolder(path) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  return join(ROOT, path);
}

/** Replaces whatever is at ROOT. @param {Layout} layout @returns {Layout} With {ROOT} filled in */
export function unpack(layout) {
  const filled = JSON.parse(JSON.stringify(layout).replaceAll('{ROOT}', ROOT));
  rmSync(ROOT, { recursive: true, force: true });
  for (const folder of ['home', filled.cwd]) mkdirSync(join(ROOT, folder), { recursive: true });
  for (const [path, text] of Object.entries(filled.files)) writeFileSync(withFolder(path), text);
  for (const [path, target] of Object.entries(filled.symlinks)) symlinkSync(target, withFolder(path));
  return filled;
}
