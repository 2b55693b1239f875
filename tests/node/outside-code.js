// Parses Markdown from standard input as a code host would, and prints the kinds of element in it,
// then all its text that is not in a code span.
import { readFileSync } from 'node:fs';
import MarkdownIt from 'markdown-it';

const tokens = new MarkdownIt({ html: true, linkify: true })
  .parse(readFileSync(0, 'utf8'), {})
  .flatMap((token) => token.children ?? [token]);
const kinds = new Set(tokens.map((token) => token.type.replace(/_(open|close)$/, '')));
console.log([...kinds].sort().join(' '));
console.log(tokens.filter((token) => token.type === 'text').map((token) => token.content.trim()).filter(Boolean).join(' '));
