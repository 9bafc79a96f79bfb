import { build, type Plugin, type Rolldown } from 'vite';

const SUFFIX = '?bundled';

/** `import code from './file?bundled'` gives that module, with all it imports, as one text. */
export const bundledText: Plugin = {
  name: 'bundled-text',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(SUFFIX)) return null;
    const { output } = (await build({
      configFile: false,
      logLevel: 'warn',
      ssr: { noExternal: true },
      build: { ssr: id.slice(0, -SUFFIX.length), write: false, minify: true, target: 'node22' },
    })) as Rolldown.RolldownOutput;
    return `export default ${JSON.stringify(output[0].code)}`;
  },
};
