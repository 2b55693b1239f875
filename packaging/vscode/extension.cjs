// Starts `loadout lsp` for the kinds of file that agents read. The server decides which of them are theirs.
const { homedir } = require('node:os');
const { workspace } = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

/** @param {import('vscode').ExtensionContext} context */
exports.activate = async context => {
  // Only the user's own settings can name the program, and it is never looked for in the workspace.
  const command = workspace.getConfiguration('loadout').get('path', 'loadout');
  const client = new LanguageClient(
    'loadout',
    { command, args: ['lsp'], options: { cwd: homedir() } },
    { documentSelector: [{ scheme: 'file', pattern: '**/*.{md,mdc,json,jsonc,toml,rules}' }] },
  );
  context.subscriptions.push(client);
  await client.start();
};
