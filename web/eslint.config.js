import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'test-results', 'src/api/generated.ts'] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-restricted-syntax': [
        'error',
        ...[
          'AssignmentExpression[left.type=ArrayPattern] > ArrayExpression.right',
          'VariableDeclarator[id.type=ArrayPattern] > ArrayExpression.init',
        ].map((selector) => ({ selector, message: 'Set one variable in each statement.' })),
      ],
      // Large collections are replaced whole, which costs far less than a signal for each entry.
      'svelte/prefer-svelte-reactivity': 'off',
    },
  },
);
