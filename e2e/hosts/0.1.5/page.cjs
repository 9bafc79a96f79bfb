// Preloaded only where a test opens this release's page, which takes it five seconds to put together.
const fs = process.getBuiltinModule('node:fs');
const { registerHooks } = process.getBuiltinModule('node:module');

// The wheel loads its packages through stubs, whose manifests leave out the page's modules.
const STUB = /^export \* from "(file:[^"]+\/snapshot\/deepseek-harness\/[^"]+)"/;
setImmediate(() => {
  registerHooks({
    resolve(name, context, next) {
      const found = next(name, context);
      if (!/\/profiles\/node_modules\/.+\/entry-\d+\.js$/.test(found.url)) return found;
      const url = STUB.exec(fs.readFileSync(new URL(found.url), 'utf8'))?.[1];
      return url ? { ...found, url } : found;
    },
  });
});
