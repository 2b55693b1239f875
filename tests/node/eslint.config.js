import js from '@eslint/js';
import globals from 'globals';

// Paths are from the top of the repository. page.js's test runs some functions inside the page.
export default [
  js.configs.recommended,
  { files: ['packaging/npm/*.js', 'packaging/vscode/*.cjs', 'tests/node/*.js', 'tests/agents/**/*.js', 'tests/servers/*.js', 'tests/threats/*.js'], languageOptions: { globals: globals.node } },
  { files: ['data/page/*.js', 'tests/node/page.js'], languageOptions: { globals: globals.browser } },
];
