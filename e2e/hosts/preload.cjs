// Preloaded into every DSH of the tests and the demo.
const fs = process.getBuiltinModule('node:fs');
const { registerHooks, syncBuiltinESMExports } = process.getBuiltinModule('node:module');
const { tmpdir } = process.getBuiltinModule('node:os');
const { pathToFileURL } = process.getBuiltinModule('node:url');

// The agent's own commands must not inherit this.
delete process.env.NODE_OPTIONS;

// It never outlives the process that started it, however that ends.
const owner = Number(process.env.TEST_OWNER_PID);
setInterval(() => {
  try {
    if (owner) process.kill(owner, 0);
  } catch {
    process.kill(process.pid, 'SIGKILL');
  }
}, 1000).unref();

// The 0.2.1 wheel packs one dependency where its workspace controller cannot find it.
const misplaced = '@deepseek-ai/dsh-host-directory-picker';
const drive = process.platform === 'win32' ? 'C:' : '';
const neighbour = `${drive}/snapshot/node/node_modules/@deepseek-ai/dsh/node_modules/${misplaced}-browse/lib/index.js`;
// The newest hook is asked first, so this one waits until the executable has registered its own.
setImmediate(() => {
  if (!fs.existsSync(neighbour)) return;
  const parentURL = pathToFileURL(neighbour).href;
  registerHooks({
    resolve: (name, context, next) =>
      next(name, name === misplaced ? { ...context, parentURL } : context),
  });
});

// Inside the 0.1.5 wheel, listing a packed folder gives bare names even when types are asked for.
setImmediate(() => {
  const { readdir } = fs.promises;
  fs.promises.readdir = async (folder, options) => {
    const entries = await readdir(folder, options);
    if (!options?.withFileTypes) return entries;
    return entries.map((name) =>
      typeof name === 'string' ? Object.assign(fs.statSync(`${folder}/${name}`), { name }) : name,
    );
  };
  syncBuiltinESMExports();
});

// To load one small addon, a wheel would unpack the 80 MB around it into every new home.
const { dlopen } = process;
setImmediate(() => {
  const unpackAndLoad = process.dlopen;
  process.dlopen = (module, file, ...flags) => {
    if (!/^\/snapshot\/.+\/system\.node$/.test(file)) return unpackAndLoad(module, file, ...flags);
    const copy = `${tmpdir()}/dsh-system-${process.pid}.node`;
    fs.writeFileSync(copy, fs.readFileSync(file));
    dlopen(module, copy, ...flags);
    fs.rmSync(copy);
  };
});
