// usage: lsp-typing.js EDITS FILE COMMAND...
// For the benchmark. Types into a skill through COMMAND lsp, in its description and its body by
// turns, and waits for the diagnostics of each keystroke. Prints the median wait and the server's
// memory along the way, as JSON.
import { execFileSync } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import { Client } from './lsp-client.js';

const SENTENCE = ' and then mark each of the trunks';
const [edits, file, ...command] = process.argv.slice(2);
const path = realpathSync(file);
const client = await new Client(command, {}).start(process.cwd());
const kilobytes = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(client.server.pid)]));
await client.open(path, readFileSync(path, 'utf8'));

/** Each round types the sentence, and its last keystroke takes it away again. */
function press(count) {
  const text = client.text(path);
  const typed = count % (SENTENCE.length + 1);
  const inBody = Math.floor(count / (SENTENCE.length + 1)) % 2;
  const at = inBody ? text.length : /^description:.*?(?=["']?$)/m.exec(text)[0].length + text.search(/^description:/m);
  return typed < SENTENCE.length ? client.splice(path, at, at, SENTENCE[typed]) : client.splice(path, at - typed, at, '');
}

const [waits, memory] = [[], []];
for (let count = 0; count < Number(edits); count++) {
  const version = press(count);
  const start = client.sentAt;
  await client.next(message => message.params?.version === version);
  waits.push(performance.now() - start);
  client.messages.length = 0;
  if ((count + 1) % Math.ceil(edits / 10) === 0) memory.push(kilobytes());
}
await client.stop();
console.log(JSON.stringify({ milliseconds: waits.sort((a, b) => a - b)[waits.length >> 1], kilobytes: memory }));
