import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import ts from 'typescript-eslint';

const TESTS = ['**/*.spec.ts', '**/testing/**', 'test/**', 'vitest.config.ts'];
const PURE = ['kernels', 'signal', 'learning', 'recipes'].map((name) => `libs/${name}/src/**`);

const apps = { regex: '^#apps/', message: 'Only the CLI composes services; they share code through libs.' };
const reachIn = { regex: '^\\.\\./.*/src/', message: 'Import another project by its #libs name.' };
const impure = {
  regex: '^(node:|@nestjs/|#libs/(contracts|messaging|store|runtime))',
  message: 'The mathematics runs in browsers too: no Nest and no I/O.',
};
const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] });

export default defineConfig(
  globalIgnores(['dist', '.nx', '.cache', '**/generated']),
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // Nest declares its option bags as classes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      eqeqeq: 'error',
    },
  },
  { files: ['apps/**', 'libs/**'], ignores: ['apps/cli/**', ...TESTS], rules: forbid(apps, reachIn) },
  { files: PURE, ignores: TESTS, rules: forbid(apps, reachIn, impure) },
  {
    files: [...TESTS, 'libs/kernels/assembly/**'],
    extends: [ts.configs.disableTypeChecked],
    rules: { '@typescript-eslint/explicit-function-return-type': 'off' },
  },
  { files: ['**/*.js'], languageOptions: { globals: { console: 'readonly', process: 'readonly', URL: 'readonly' } } },
);
