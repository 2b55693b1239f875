// What the agents' trees have in common: where the project is, skills in and near their folders,
// links, and servers. Names come from short lists, so that they collide.
import { dirname, join, relative } from 'node:path';
import { skillText, soundSkillText } from './frontmatter.js';
import { MOCK_URL } from '../mock-api.js';

/** @typedef {import('../tree.js').Part} Part */

const SKILL_NAMES = ['amber', 'birch', 'cedar', 'delta', 'ember', 'fjord', 'grove', 'heron', 'Heron', 'amber-2', 'iris', 'jade'];
const SERVER_NAMES = ['docs', 'db', 'web-search', 'files'];
const PLUGIN_NAMES = ['kit', 'pack', 'tools'];
const WORDS = ['convert', 'files', 'when', 'the', 'user', 'asks', 'to', 'review', 'a', 'spreadsheet', 'naïve', '日本語', 'x<y', '🙂'];

/** @param {string} path @param {string} key Dotted; a list if a key may hold a dot @param {any} value @returns {Part} */
export const setting = (path, key, value) => ({ path, key: Array.isArray(key) ? key : key.split('.'), value });

/** @param {string} path */
export const absolute = (path) => join('{ROOT}', path);

export class Maker {
  /** @param {import('../random.js').Random} random */
  constructor(random) {
    this.random = random;
    /** @type {Part[][]} */
    this.pieces = [];
    this.serial = 0;
    this.settle();
  }

  /** Chooses where the project is, and where the agent is started. */
  settle() {
    const { random } = this;
    this.project = random.rarely(45, ['proj', 'home/proj', 'home/work/proj']);
    this.cwd = random.chance(5) ? 'home' : join(this.project, random.pick(['', '', 'pkg', 'pkg/app']));
    /** The starting folder and all above it. */
    this.climb = [this.cwd];
    while (this.climb.at(-1) !== '.') this.climb.push(dirname(this.climb.at(-1)));
    if (random.chance(75)) this.addRepository(this.project);
    if (random.chance(12)) this.addRepository(random.pick(['home', join(this.project, 'pkg')]));
  }

  /** @param {...(Part | Part[])} parts */
  add(...parts) {
    this.pieces.push(parts.flat());
  }

  /** @param {number} percent @param {() => Part | Part[]} make */
  maybe(percent, make) {
    if (this.random.chance(percent)) this.add(make());
  }

  /** @param {number} least @param {number} most @param {() => Part | Part[]} make */
  repeat(least, most, make) {
    this.random.several(least, most, () => this.add(make()));
  }

  /** @param {string} folder */
  addRepository(folder) {
    const file = (name, text) => ({ path: join(folder, '.git', name), text });
    this.add(file('HEAD', 'ref: refs/heads/main\n'), file('objects/.keep', ''), file('refs/.keep', ''));
  }

  /** A folder in or near the project. */
  folder() {
    return this.random.pick([this.cwd, this.cwd, this.cwd, this.project, this.project, ...this.climb, join(this.cwd, 'below')]);
  }

  /** @param {string[]} paths Those that start with ./ are put in some folder of the project. */
  place(paths) {
    const path = this.random.pick(paths);
    return path.startsWith('./') ? join(this.folder(), path) : path;
  }

  skillName() {
    return this.random.pick(SKILL_NAMES);
  }

  serverName() {
    return this.random.pick(SERVER_NAMES);
  }

  pluginNames() {
    return PLUGIN_NAMES.filter(() => this.random.chance(35));
  }

  /** @param {string} path @param {string} name @returns {Part} */
  markdown(path, name) {
    return { path, text: skillText(this.random, name, `Text ${++this.serial}`) };
  }

  /** A skill in `root`, or something close to one. @param {string} root @returns {Part[]} */
  skill(root) {
    const { random } = this;
    const name = this.skillName();
    const declared = random.chance(15) ? this.skillName() : name;
    if (random.chance(15)) return this.linkedSkill(root, name, declared);
    const path = random.rarely(25, [
      `${name}/SKILL.md`, `group/${name}/SKILL.md`, `group/${name}/SKILL.md`, `a/b/c/d/e/${name}/SKILL.md`, `a/b/c/d/e/f/${name}/SKILL.md`,
      `${this.skillName()}/${name}/SKILL.md`, `.${name}/SKILL.md`, `node_modules/${name}/SKILL.md`, `${name} two/SKILL.md`, `${name}.v2/SKILL.md`,
      `${name}/skill.md`, `${name}.md`, `group/${name}.md`, 'SKILL.md',
    ]);
    return [this.markdown(join(root, path), declared)];
  }

  /** @param {string} root @param {string} name @param {string} declared @returns {Part[]} */
  linkedSkill(root, name, declared) {
    const store = `store/${++this.serial}`;
    const original = this.markdown(`${store}/${name}/SKILL.md`, declared);
    const link = (path, target) => ({ path, link: this.random.chance(50) ? absolute(target) : relative(dirname(path), target) || '.' });
    const earlier = this.pieces.flat().filter((part) => part.text && part.path.endsWith('/SKILL.md'));
    const twin = earlier.length ? dirname(this.random.pick(earlier).path) : 'nowhere';
    return this.random.pick([
      [original, link(join(root, name), dirname(original.path))],
      [original, link(join(root, name, 'SKILL.md'), original.path)],
      [original, link(join(root, 'linked'), store)],
      [original, link(root, store)],
      [link(join(root, name), twin)],
      [link(join(root, name), twin)],
      [link(join(root, name), 'nowhere')],
      [link(join(root, 'circle'), root)],
    ]);
  }

  /** @param {string} root @returns {Part} */
  command(root) {
    const name = this.skillName();
    return this.markdown(join(root, this.random.rarely(30, [`${name}.md`, `ns/${name}.md`, `${name}/SKILL.md`, `${name}.txt`, `.${name}.md`])), name);
  }

  /** Enough sound skills to strain a listing's budget. @param {string[]} roots @param {number} most */
  crowd(roots, most) {
    const { random } = this;
    const longest = random.pick([10, 60, 250]);
    const words = random.chance(30) ? WORDS : WORDS.slice(0, -4);
    random.several(most / 4, most, (index) => {
      const name = `${this.skillName()}-n${index}`;
      const description = `Use to ${random.several(1, longest, () => random.pick(words)).join(' ')}`;
      this.add({ path: join(this.place(roots), name, 'SKILL.md'), text: soundSkillText(name, description) });
    });
  }

  /**
   * An entry whose command or URL is unique in the tree, and which leaves a file if it is started.
   * @param {string} path @param {string[]} key Of the map of servers
   * @param {object[]} extras Keys of which it may get one set
   * @param {(entry: {command?: string, args?: string[], url?: string}) => object} [dialect]
   * @returns {Part}
   */
  server(path, key, extras, dialect = (entry) => entry) {
    const name = this.serverName();
    const mark = `mark-${++this.serial}-${name}`;
    const entry = this.random.chance(20) ? { type: 'http', url: `${MOCK_URL}/${mark}` } : { command: 'touch', args: [absolute(mark)] };
    return setting(path, [...key, name], { ...dialect(entry), ...this.random.rarely(30, [{}, ...extras]) });
  }

  /** Spoils the syntax of a JSON file that is already there. @param {RegExp} paths @param {string[]} blemishes */
  maybeBlemish(paths, blemishes) {
    const files = this.pieces.flat().filter((part) => part.key && paths.test(part.path));
    if (files.length) this.maybe(20, () => ({ path: this.random.pick(files).path, blemish: this.random.pick(blemishes) }));
  }
}
