// A small client of `loadout lsp`, which keeps each open text as an editor would.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';

const PATIENCE_MS = 30_000;

export const uriOf = path => pathToFileURL(path).href;
export const frame = body => Buffer.concat([Buffer.from(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n`), Buffer.from(body)]);

const WIDTHS = { 'utf-16': text => text.length, 'utf-8': text => Buffer.byteLength(text), 'utf-32': text => [...text].length };

export class Client {
  /** All that the server has sent. */
  messages = [];
  /** The latest diagnostics, and the texts, by URI. */
  diagnostics = new Map();
  texts = new Map();
  encoding = 'utf-16';
  #bytes = Buffer.alloc(0);
  #count = 0;
  #waiting = new Set();

  /** `command` may start with a program that runs loadout. */
  constructor([program, ...words], options) {
    this.server = spawn(program, [...words, 'lsp'], { ...options, stdio: ['pipe', 'pipe', 'inherit'] });
    this.server.stdout.on('data', bytes => this.#receive(bytes));
    this.exited = once(this.server, 'close').then(([code]) => code);
    this.server.on('close', () => this.#waiting.forEach(waiter => waiter(null)));
  }

  #receive(bytes) {
    this.#bytes = Buffer.concat([this.#bytes, bytes]);
    for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(this.#bytes.toString('latin1', 0, 40))); ) {
      const end = header[0].length + Number(header[1]);
      if (this.#bytes.length < end) break;
      const message = JSON.parse(this.#bytes.toString('utf8', header[0].length, end));
      this.#bytes = this.#bytes.subarray(end);
      if (message.method === 'textDocument/publishDiagnostics') this.diagnostics.set(message.params.uri, message.params.diagnostics);
      this.messages.push(message);
      for (const waiter of this.#waiting) waiter(message);
    }
  }

  /** The next message that passes the test. */
  next(test) {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`no message passed ${test}`)), PATIENCE_MS);
      const waiter = message => {
        if (message && !test(message)) return;
        clearTimeout(timer);
        this.#waiting.delete(waiter);
        if (message) resolve(message);
        else reject(new Error('the server has ended'));
      };
      this.#waiting.add(waiter);
    });
  }

  notify(method, params) {
    this.sentAt = performance.now();
    this.server.stdin.write(frame(JSON.stringify({ jsonrpc: '2.0', method, params })));
  }

  call(method, params) {
    const id = ++this.#count;
    this.server.stdin.write(frame(JSON.stringify({ jsonrpc: '2.0', id, method, params })));
    return this.next(message => message.id === id);
  }

  async request(method, params) {
    const reply = await this.call(method, params);
    if (reply.error) throw new Error(reply.error.message);
    return reply.result;
  }

  async start(root, encodings) {
    const capabilities = { general: { positionEncodings: encodings } };
    const result = await this.request('initialize', { rootUri: root && uriOf(root), capabilities });
    this.encoding = result.capabilities.positionEncoding;
    this.notify('initialized', {});
    return this;
  }

  /** Gives the exit code. */
  async stop() {
    await this.request('shutdown');
    this.notify('exit');
    return this.exited;
  }

  /** The server checks all edited files before it answers any request. */
  async settled(path) {
    await this.call('$/barrier');
    return this.diagnostics.get(uriOf(path)) ?? [];
  }

  open(path, text) {
    this.texts.set(uriOf(path), text);
    this.notify('textDocument/didOpen', { textDocument: { uri: uriOf(path), languageId: 'text', version: ++this.#count, text } });
    return this.settled(path);
  }

  close(path) {
    this.notify('textDocument/didClose', { textDocument: { uri: uriOf(path) } });
    return this.settled(path);
  }

  /** Replaces the code units from `start` to `end`, and gives the new version. */
  splice(path, start, end, inserted) {
    const [uri, text] = [uriOf(path), this.text(path)];
    const range = { start: this.position(text, start), end: this.position(text, end) };
    this.texts.set(uri, text.slice(0, start) + inserted + text.slice(end));
    this.notify('textDocument/didChange', { textDocument: { uri, version: ++this.#count }, contentChanges: [{ range, text: inserted }] });
    return this.#count;
  }

  replace(path, old, inserted) {
    const start = this.text(path).indexOf(old);
    if (start < 0) throw new Error(`${path} has no ${old}`);
    this.splice(path, start, start + old.length, inserted);
    return this.settled(path);
  }

  /** Makes the edits of a code action. */
  apply(path, action) {
    const text = this.text(path);
    for (const { range, newText } of action.edit.changes[uriOf(path)].toReversed())
      this.splice(path, this.offset(text, range.start), this.offset(text, range.end), newText);
    return this.settled(path);
  }

  actions(path, range, only) {
    return this.request('textDocument/codeAction', { textDocument: { uri: uriOf(path) }, range, context: { diagnostics: [], only } });
  }

  text(path) {
    return this.texts.get(uriOf(path));
  }

  position(text, offset) {
    const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
    return { line: lines.length - 1, character: WIDTHS[this.encoding](lines.at(-1)) };
  }

  offset(text, { line, character }) {
    const lines = text.split(/(?<=\n|\r(?!\n))/);
    let before = '';
    for (const letter of lines[line] ?? '') if (WIDTHS[this.encoding](before) < character) before += letter;
    if (WIDTHS[this.encoding](before) !== character) throw new Error(`no character starts at ${line}:${character}`);
    return lines.slice(0, line).join('').length + before.length;
  }

  /** The text in a range. */
  slice(path, { start, end }) {
    const text = this.text(path);
    return text.slice(this.offset(text, start), this.offset(text, end));
  }
}
