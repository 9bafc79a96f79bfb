import { chmodSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import react from '@vitejs/plugin-react';
import { defineConfig, type EnvironmentOptions, type Plugin } from 'vite';
import { bundledText } from './build/bundled-text.ts';

const at = (path: string): string => join(import.meta.dirname, path);

/** Each bundle carries the notices of the packages that are in it. */
const LICENCES = { fileName: 'THIRD-PARTY-LICENSES.md' };

/** CommonJS, because Node and Electron both start it sooner than a module graph. */
function commonJs(entries: Record<string, string>, emptyOutDir = false): EnvironmentOptions {
  const input = Object.entries(entries).map(([name, path]) => [name, at(path)] as const);
  return {
    consumer: 'server',
    resolve: { noExternal: true },
    define: {
      'process.env.BUILT_FROM_REPOSITORY': JSON.stringify(process.env.GITHUB_REPOSITORY ?? ''),
    },
    build: {
      outDir: at('out/node'),
      emptyOutDir,
      copyPublicDir: false,
      target: 'node20',
      minify: true,
      license: 'main' in entries && LICENCES,
      rolldownOptions: {
        input: Object.fromEntries(input),
        external: [
          'electron',
          /^node:/,
          'bufferutil',
          'utf-8-validate',
          '@napi-rs/keyring',
          'koffi',
        ],
        output: {
          format: 'cjs',
          // V8 keeps each file's source, and one Chinese character would double its size.
          charset: 'ascii',
          entryFileNames: '[name].cjs',
          chunkFileNames: '[name]-[hash].cjs',
          dynamicImportInCjs: false,
          postBanner: ({ fileName }) => (fileName === 'belfry.cjs' ? '#!/usr/bin/env node' : ''),
        },
      },
    },
  };
}

const installFiles: Plugin = {
  name: 'install-files',
  writeBundle(_options, bundle) {
    if ('belfry.cjs' in bundle) chmodSync(at('out/node/belfry.cjs'), 0o755);
    // Unhashed, because macOS reads a tray icon's meaning from its name.
    if ('main.cjs' in bundle)
      cpSync(at('build/icons/shipped'), at('out/icons'), { recursive: true });
  },
};

export default defineConfig({
  root: at('renderer'),
  base: './',
  // node-schedule would bring a second copy, in CommonJS.
  resolve: { alias: { luxon: fileURLToPath(import.meta.resolve('luxon')) } },
  plugins: [react(), bundledText, installFiles],
  environments: {
    client: {
      build: {
        outDir: at('out/renderer'),
        emptyOutDir: true,
        target: ['chrome130', 'firefox130', 'safari18'],
        license: LICENCES,
        modulePreload: { polyfill: false },
        assetsInlineLimit: 0,
        chunkSizeWarningLimit: 1500,
      },
    },
    node: commonJs(
      {
        main: 'electron/main.ts',
        serve: 'electron/cli/serve.ts',
        'keychain-helper': 'electron/engine/store/sealing/keychain-helper.ts',
      },
      true,
    ),
    // Alone, since sharing code with the app would split it into many files, each slow to load.
    commandLine: commonJs({ belfry: 'electron/cli/main.ts' }),
    // A sandboxed preload cannot require another file, so each is built alone.
    preload: commonJs({ preload: 'electron/preload.ts' }),
    conversationPreload: commonJs({ 'conversation-preload': 'electron/conversation-preload.ts' }),
  },
  // Builds every environment, in the order above.
  builder: {},
});
