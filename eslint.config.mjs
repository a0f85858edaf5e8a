import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';
import { importDirections } from './scripts/import-directions.mjs';

/** Libraries that only one folder of server/src may use. */
const homes = {
  frontends: ['web-tree-sitter'],
  workspace: ['node:fs', 'node:child_process'],
  lsp: ['vscode-languageserver', 'vscode-languageserver/node'],
};

/** Oncewise makes no network call, and runs none of the workspace's code. */
const never = ['http', 'https', 'http2', 'net', 'tls', 'dgram', 'dns', 'vm'].flatMap((name) => [name, `node:${name}`]);

const librariesOf = (folder) => ({
  files: [`server/src/${folder}/**/*.ts`],
  rules: {
    'no-restricted-globals': ['error', 'fetch', 'WebSocket', 'eval'],
    'no-restricted-imports': [
      'error',
      ...never,
      ...Object.entries(homes).flatMap(([home, names]) =>
        home === folder ? [] : names.map((name) => ({ name, message: `Only ${home}/ uses it.` })),
      ),
    ],
  },
});

export default defineConfig(
  globalIgnores(['dist/', 'examples/', 'test/cases/', 'test-results/', '.vscode-test/', '**/bin/', '**/obj/']),
  js.configs.recommended,
  { files: ['**/*.{mjs,cjs}'], languageOptions: { globals: { process: 'readonly', console: 'readonly' } } },
  {
    files: ['**/*.{ts,mts}'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['server/src/**/*.ts'],
    plugins: { oncewise: { rules: { 'import-directions': importDirections } } },
    rules: { 'oncewise/import-directions': 'error' },
  },
  ['*', ...Object.keys(homes)].map(librariesOf),
);
