import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

const readonly = (...names) => Object.fromEntries(names.map((name) => [name, 'readonly']));

export default [
  js.configs.recommended,
  { rules: { 'no-unused-vars': ['error', { argsIgnorePattern: '^_' }], 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['**/*.mjs', 'npm/**/*.js'], languageOptions: { globals: globals.nodeBuiltin } },
  {
    files: ['tools/{random-layouts,play}.mjs', 'tools/{surface,editing,journeys}/*', '.ci/*.mjs'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['internal/report/**/*.js'],
    languageOptions: { globals: { ...globals.browser, ...readonly('data') } },
  },
  {
    files: ['internal/js/**/*.js'],
    plugins: { stylistic },
    languageOptions: {
      sourceType: 'commonjs',
      globals: readonly('host', 'console', 'queueMicrotask', 'AbortSignal', 'URL', 'URLSearchParams'),
    },
    rules: { 'stylistic/max-len': ['error', 120], 'stylistic/max-statements-per-line': 'error' },
  },
  {
    files: ['wpt/resources/*.js'],
    languageOptions: {
      sourceType: 'script',
      globals: { ...globals.browser, ...readonly('data', 'setup', 'add_result_callback', 'add_completion_callback') },
    },
  },
  {
    files: ['internal/{browser,verify}/*.js'],
    languageOptions: { sourceType: 'script', globals: globals.browser },
  },
  {
    files: ['internal/stepper/**/*.js'],
    languageOptions: { sourceType: 'script', globals: { ...globals.browser, ...readonly('run') } },
  },
];
