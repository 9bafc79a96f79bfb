// Puts the bridge into DSH's folder, and an entry for it into DSH's patch list.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readText, saveText, withAccessTo } from '../integrations/files';
import { patchFile, setEntry } from '../integrations/patch-file';
import { bridgeFile, bridgeFolder, ENTRY_ID, hasBridge } from './folder';
import { removeBridgePackage } from './package';
import pluginCode from './plugin/index?bundled';

/**
 * The entry holds this loader itself, because DSH 0.1 does not boot if an entry names a file that
 * is missing or broken. It also loads the file again when it changes, which DSH never does.
 */
const LOADER = `import fs from 'node:fs';
export async function apply(dsh, { file }) {
  let bridge, loading;
  const swap = async () => {
    const code = await import(file + '?' + Date.now());
    await bridge?.dispose();
    bridge = await dsh.plugin(code);
  };
  const load = () => (loading = Promise.resolve(loading).then(swap).catch(() => {}));
  fs.watchFile(new URL(file), { interval: 1000, persistent: false }, load);
  dsh.effect(() => () => fs.unwatchFile(new URL(file), load));
  await load();
}`;

const entryFor = (dshHome: string): { name: string; config: { file: string } } => ({
  name: `data:text/javascript,${LOADER.replace(/\s+/g, ' ').replaceAll('?', '%3F')}`,
  config: { file: pathToFileURL(bridgeFile(dshHome)).href },
});

/** Writes only what is missing or out of date. A running DSH follows within seconds. */
export async function installBridge(dshHome: string): Promise<void> {
  const entry = entryFor(dshHome);
  const patches = readText(patchFile(dshHome));
  const listed =
    hasBridge(dshHome) && [entry.name, entry.config.file].every((part) => patches.includes(part));
  if (!listed) await setEntry(dshHome, ENTRY_ID, entry);
  // With a new entry it is written in any case: callers know by its age that DSH is loading it.
  (listed ? refresh : saveText)(bridgeFile(dshHome), pluginCode);
  removeBridgePackage(dshHome);
}

/** `keepCode`: a host that Belfry started still runs it. */
export async function removeBridge(dshHome: string, keepCode: boolean): Promise<void> {
  if (hasBridge(dshHome)) await setEntry(dshHome, ENTRY_ID, null);
  removeBridgePackage(dshHome);
  const folder = bridgeFolder(dshHome);
  if (!keepCode) withAccessTo(folder, () => rmSync(folder, { recursive: true, force: true }));
}

/** Brings the code up to date where there is any. */
export function updateBridge(dshHome: string): void {
  if (existsSync(bridgeFile(dshHome))) refresh(bridgeFile(dshHome), pluginCode);
}

/** The arguments that give one host the bridge, once, whatever the user's patch list holds. */
export function bridgeArguments(dshHome: string): string[] {
  const file = join(bridgeFolder(dshHome), 'own-host.patch.yml');
  const own = { id: `${ENTRY_ID}-own`, ...entryFor(dshHome) };
  refresh(bridgeFile(dshHome), pluginCode);
  refresh(file, JSON.stringify([{ id: ENTRY_ID, disabled: true }, { insert: [own] }]));
  return ['--patch', file];
}

function refresh(file: string, content: string): void {
  if (readText(file) !== content) saveText(file, content);
}
