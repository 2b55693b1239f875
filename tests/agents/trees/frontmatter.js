// Skill files, mostly sound. A fault in the name, the description, another key and the fences is
// drawn for each apart, so that they meet in combinations that nobody would think to write down.

/** @param {string} name */
const nameLines = (name) => [
  `name: ${name}`, '', `name: "${name}"`, `name: '${name}'`, `name: "  ${name} "`, `name: ${name} # note`, `name:\t${name}`,
  `name: ${name.toUpperCase()}`, `name: ${name} two`, `name: ns:${name}`, `name: ${name}/x`, `name: ${name}_é`, `name: ${name}.v2`,
  `name: ${name.padEnd(64, 'x')}`, `name: ${name.padEnd(65, 'x')}`, 'name: 123', 'name: true', 'name: ""', 'name:', `name: [${name}]`,
];

/** @param {string} text */
const descriptionLines = (text) => [
  '', 'description:', `description:${text}`, `description: ${text}\ndescription: again ${text}`, `Description: ${text}`, `"description": ${text}`,
  `base: &base\n  description: ${text}\n<<: *base`, `base: &base ${text}\ndescription: *base`,
  ...[
    `"${text}"`, `'${text}'`, `"  ${text}  "`, `|\n  ${text}\n  more`, `>-\n  ${text}\n\n  more`, `${text}\n  more`, `\n  ${text}`,
    `Use when: ${text}`, `${text}:`, `${text}\n  also: this`, `Use when: ${text}\n  more`, `${text} #12`, `Use when: ${text} #12`, `${text} --- more`,
    `\`code\` ${text}`, `**bold** ${text}`, `@user ${text}`, `[tag] ${text}`, `{x} ${text}`, `[${text}, more]`, `{a: ${text}}`, `- ${text}`,
    `"${text}`, `"${text}" more`, `'it's ${text}'`, `"${text}\\q"`, `"${text}\\tx\\u00e9"`, `<b>${text}</b> & "more"`, `${text} 日本語 🙂`,
    `${text}   wide`, '""', '"  "', 'null', '42', '1.10', '0x1F', 'true', 'yes', '2026-01-02', `!!str ${text}`, `!tag ${text}`,
    text.padEnd(1024, ' word').replace(/ $/, '.'), text.padEnd(1030, ' word'), text.padEnd(1700, ' word'),
  ].map((value) => `description: ${value}`),
];

const OTHER_LINES = [
  '', 'disable-model-invocation: true', 'disable-model-invocation: true', 'disable-model-invocation: "true"', 'disable-model-invocation: yes',
  'disable-model-invocation: false', 'user-invocable: false', 'user-invocable: "no"', 'paths: src/**', 'paths: ["**"]', 'when_to_use: On request',
  'argument-hint: [a] [b]', 'argument-hint: [a]', 'argument-hint: <file>', 'allowed-tools: Read, Grep', 'allowed-tools: [Read]', 'allowed-tools: {a: b}',
  'metadata:\n  k: v', 'metadata:\n\tk: v', 'metadata:\n  k: a: b', 'metadata: text', 'license: MIT', 'version: 1.0', 'x: 1\nx: 2', 'stray words',
  '# comment', 'enabled: false',
];

/** @param {string} block */
function fencings(block) {
  const fenced = (open, close) => `${open}\n${block}\n${close}\n# Title\n\nBody text.\n`;
  const usual = fenced('---', '---');
  return [
    usual, `\uFEFF${usual}`, usual.replaceAll('\n', '\r\n'), `\n${usual}`, `---\n${block}\n---`, `---\n${block}\n`, 'Only a body.\n', '',
    fenced('--- ', '---'), fenced(' ---', '---'), fenced('----', '---'), fenced('---yaml', '---'),
    fenced('---', '--- '), fenced('---', ' ---'), fenced('---', '----'), fenced('---', '...'), fenced('---', ''),
  ];
}

/**
 * @param {import('../random.js').Random} random
 * @param {string} name
 * @param {string} description Unique in the tree, so that it shows which copy won
 */
export function skillText(random, name, description) {
  const lines = [
    random.rarely(14, nameLines(name)),
    random.rarely(30, [`description: ${description}`, ...descriptionLines(description)]),
    random.rarely(25, OTHER_LINES),
  ];
  return random.rarely(12, fencings(lines.filter(Boolean).join('\n')));
}

/** @param {string} name @param {string} description */
export const soundSkillText = (name, description) => `---\nname: ${name}\ndescription: ${description}\n---\nBody text.\n`;
