// What the agents' set-ups have in common: settings, hooks, subagents and instruction files, mostly
// sound. Each text holds a tag that is unique in its tree, so a request shows which files were sent,
// and each hook leaves a file of its own.
import { dirname, join } from 'node:path';
import { Maker, absolute, setting } from '../trees/maker.js';

/** @typedef {import('../tree.js').Part} Part */

const WORDS = ('Keep each function short, and name it for what it does. Run `make test` before you commit; never edit generated files by hand. ' +
  'Prefer plain SQL migrations to an ORM when the schema changes, and explain why in the pull request.').split(' ');

const IMPORT_FORMS = [
  '@$', 'See @$ first.', 'See @$.', 'See @$, then go on.', 'See @$; go on.', 'Have you read @$?', '(See @$)', '(@$)', '**@$**', '*@$*', '[@$](https://example.com)',
  '"@$"', 'see:@$', '`@$`', '```\n@$\n```', '    @$', '- @$', '> @$', '<!-- @$ -->', '@./$',
];

export class SetupMaker extends Maker {
  /** Few places, because each needs a run of the agent with nothing in it. */
  settle() {
    this.project = 'proj';
    this.cwd = this.random.chance(25) ? 'proj/pkg' : 'proj';
    /** @type {Part[]} What is there without the set-up */
    this.ground = [];
    if (this.random.chance(15)) return;
    this.addRepository(this.project);
    // A set-up is committed as a rule, and then adds nothing to the `git status` that an agent sends.
    this.ground.push(...this.pieces.pop(), { path: 'proj/.git/config', text: '[status]\nshowUntrackedFiles = no\n' });
  }

  folder() {
    return this.random.pick([this.cwd, this.cwd, this.project]);
  }

  /** @param {number} least @param {number} most */
  prose(least, most) {
    const start = this.random.below(WORDS.length);
    return this.random.several(least, most, (index) => WORDS[(start + index) % WORDS.length]).join(' ');
  }

  tag() {
    return `tag${++this.serial}x`;
  }

  /** @param {string} tag */
  description(tag) {
    return `Use for ${tag} work ${this.prose(8, 60)}`;
  }

  /** @param {string} root @returns {Part & {name: string}} */
  soundSkill(root) {
    const tag = this.tag();
    const name = `${this.skillName().toLowerCase()}-${this.serial}`;
    return { path: join(root, name, 'SKILL.md'), text: `---\nname: ${name}\ndescription: ${this.description(tag)}\n---\nBody.\n`, kind: 'skill', tag, name };
  }

  /** @param {string[]} roots @returns {string[]} Their names */
  addSkills(roots) {
    return this.random.several(2, 6, () => {
      const skill = this.soundSkill(this.place(roots));
      this.add(skill, this.random.several(0, 2, (index) => ({ path: join(dirname(skill.path), `references/part-${index}.md`), text: 'More.\n' })));
      return skill.name;
    });
  }

  /** @param {string} tag */
  subagentName(tag) {
    return this.random.rarely(25, [tag, 'reviewer', 'reviewer', 'reviewer', `${tag} Two`, `ns:${tag}`]);
  }

  /**
   * @param {string} folder @param {string[]} keys Lines of which it may get one @param {string[]} [endings]
   * @returns {Part}
   */
  subagent(folder, keys, endings = ['.md']) {
    const { random } = this;
    const tag = this.tag();
    const text = this.description(tag);
    const fields = [
      random.chance(8) ? '' : `name: ${this.subagentName(tag)}`,
      random.rarely(25, [`description: ${text}`, '', 'description: ""', `description: Use when: ${text}`, `description: |\n  ${text}\n  More.`, `description: "${text}`, `description: ${text}\n<example>\nuser: hi\n</example>`]),
      random.chance(50) ? random.pick(keys) : '',
    ].filter(Boolean).join('\n');
    const file = random.rarely(15, [`---\n${fields}\n---\nBody.\n`, `\uFEFF---\n${fields}\n---\nBody.\n`, `\n---\n${fields}\n---\nBody.\n`, `---\n${fields}\n---\n`, `---\n${fields}\n---\nBody.\n`.replaceAll('\n', '\r\n')]);
    return { path: join(folder, random.rarely(10, ['', 'team']), tag + random.pick(endings)), text: file, kind: 'subagent', tag };
  }

  /** The file, and what it imports. @param {string} path @param {string} [head] @param {number} [depth] @returns {Part[]} */
  instructions(path, head = '', depth = 0) {
    const { random } = this;
    const tag = this.tag();
    const imports = random.several(0, random.chance(depth ? 30 : 50) && depth < 6 ? 2 : 0, () => {
      const target = `${depth ? '' : 'docs/'}note-${++this.serial}.${random.rarely(15, ['md', 'txt', 'json', 'mdx', 'mdc'])}`;
      const form = random.chance(50) ? IMPORT_FORMS[0] : random.pick(IMPORT_FORMS);
      return { line: form.replace('$', target), parts: random.chance(10) ? [] : this.instructions(join(dirname(path), target), '', depth + 1) };
    });
    const text = `${head}# Guide ${tag}\n\n${[this.prose(30, 300), ...imports.map(({ line }) => line)].join('\n\n')}\n`;
    return [{ path, text, kind: 'instruction', tag }, ...imports.flatMap(({ parts }) => parts)];
  }

  /** @param {string} folder @param {string[]} endings The first is the right one @param {string[]} keys Lines of frontmatter */
  rule(folder, endings, keys) {
    const { random } = this;
    const path = join(folder, random.rarely(15, ['', 'team']), `rule-${++this.serial}${random.rarely(15, endings)}`);
    return this.instructions(path, random.chance(75) ? `---\n${random.pick(keys)}\n---\n` : '', 6);
  }

  hookCommand() {
    return `touch ${absolute(`hook-${++this.serial}`)}`;
  }

  /**
   * A group in Claude Code's form. Every sound one fires in a session with one tool call.
   * @param {string} path
   * @param {Record<string, string[]>} events Each with its matchers
   * @param {string[]} strays Names of events that this agent does not have
   * @returns {Part}
   */
  hook(path, events, strays) {
    const { random } = this;
    const event = random.pick(Object.keys(events));
    const handler = { type: 'command', command: this.hookCommand() };
    const matcher = random.chance(70) && events[event].length ? random.pick(events[event]) : undefined;
    const group = random.rarely(15, [
      { matcher, hooks: [handler] }, { matcher, ...handler }, { matcher, hooks: [{ ...handler, type: undefined }] }, { matcher, hooks: [{ ...handler, timeout: '9000' }] },
      { matcher, hooks: [{ ...handler, timeout: 9000 }] }, { matcher, hooks: [{ ...handler, note: 'x' }] }, { matcher: ['*'], hooks: [handler] },
    ]);
    return setting(path, ['hooks', random.rarely(10, [event, ...strays])], [group]);
  }

  /** @param {string[]} paths @param {object} sound @param {object} faulty Both by dotted key @param {number} percent */
  addSettings(paths, sound, faulty, percent) {
    const one = (values) => setting(this.place(paths), ...this.random.pick(Object.entries(values)));
    this.repeat(0, 3, () => one(sound));
    this.maybe(percent, () => one(faulty));
  }
}
