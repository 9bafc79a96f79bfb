import { builtinModules } from 'node:module';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', 'e2e/**'];

const node = { regex: `^(node:.*|${builtinModules.join('|')})$`, message: 'Node is not here.' };
const electron = {
  regex: '^electron(/|$)',
  message: 'Only main.ts, the preloads and desktop/ use Electron, so the engine runs without it.',
};
const folder = (name) => ({
  regex: `^\\.{1,2}/(.*/)?${name}/`,
  message: `${name}/ may not be imported from here; see docs/architecture.md.`,
});
const forbid = (files, patterns, ignores = []) => ({
  files,
  ignores: [...TESTS, ...ignores],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});
/** Each may import only those after it. */
const FRONTS = ['desktop', 'cli', 'http', 'mcp', 'engine'];
const ENGINE = ['commands', 'tasks', 'triggers', 'features', 'runs', 'dsh', 'jobs', 'store'];
const above = (layers, name) =>
  layers.slice(0, layers.indexOf(name)).map((upper) => ({
    regex: `^(\\.\\./)+${upper}(/|$)`,
    message: `${name}/ lies below ${upper}/; see docs/architecture.md.`,
  }));
const wiring = { regex: '^(\\.\\./)+engine$', message: 'A part is handed what it uses.' };
const DESKTOP = ['electron/main.ts', 'electron/*preload.ts', 'electron/desktop/**'];

export default defineConfig(
  globalIgnores(['out', 'release', 'test-results']),
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['**/*.{js,mjs,cjs}'], languageOptions: { globals: globals.node } },
  {
    files: ['{electron,renderer,shared}/**/*.{ts,tsx}'],
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: {
      parserOptions: { project: ['electron/tsconfig.json', 'renderer/tsconfig.json'] },
    },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  { files: ['renderer/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },
  forbid(['shared/**'], [node, electron, folder('electron'), folder('renderer')]),
  forbid(['renderer/**'], [node, electron, folder('electron')]),
  ...FRONTS.slice(1).map((name) =>
    forbid([`electron/${name}/**`], [electron, folder('renderer'), ...above(FRONTS, name)]),
  ),
  ...ENGINE.map((name) =>
    forbid(
      [`electron/engine/${name}/**`],
      [electron, folder('renderer'), wiring, ...above(FRONTS, 'engine'), ...above(ENGINE, name)],
    ),
  ),
  forbid(DESKTOP, [folder('renderer')]),
);
