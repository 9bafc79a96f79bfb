/** The app's real tray menu: opened with the mouse, and walked with the keyboard. */
import { basename } from 'node:path';
import type { ElectronApplication } from '@playwright/test';
import { eventually, type XDesktop } from './x-desktop';

export interface TrayEntry {
  label: string;
  enabled: boolean;
  submenu: TrayEntry[];
}

/** The keys that pick the item at these positions among the enabled items of each level. */
const keysFor = (positions: number[]) =>
  positions.flatMap((position, level) => [
    level === 0 ? 'Down' : 'Right',
    ...Array<string>(position).fill('Down'),
  ]);

export async function openTrayMenu(desktop: XDesktop) {
  const visible = async () =>
    (await desktop.run('xdotool', 'search', '--onlyvisible', '--maxdepth', '1', '')).split('\n');
  const before = await visible();
  await desktop.clickTray(3);
  const isOpen = async () => (await visible()).some((id) => !before.includes(id));
  await eventually('the tray menu', isOpen, 5000);
}

export function trayOf(electron: () => ElectronApplication, desktop: XDesktop) {
  const read = () =>
    electron().evaluate(({ app }) => {
      const { menu, ...seen } = Reflect.get(app, 'traySpy');
      const entries = (each?: Electron.Menu): TrayEntry[] =>
        (each?.items ?? [])
          .filter(({ type }) => type !== 'separator')
          .map(({ label, enabled, submenu }) => ({ label, enabled, submenu: entries(submenu) }));
      return {
        entries: entries(menu),
        ...(seen as { menusSet: number; clicks: number; icon: string }),
      };
    });

  function positionsOf(entries: TrayEntry[], path: string[]) {
    return path.map((start) => {
      const enabled = entries.filter((entry) => entry.enabled);
      const position = enabled.findIndex(({ label }) => label.startsWith(start));
      entries = enabled[position]!.submenu;
      return position;
    });
  }

  return {
    labels: async () => (await read()).entries.map(({ label }) => label),
    /** `idle`, `running`, `attention`, `paused` or `disconnected`. */
    icon: async () => basename((await read()).icon, '.png'),
    menusSet: async () => (await read()).menusSet,
    /** Picks by the start of each label: `choose('Pause all', 'For 1 hour')`. */
    async choose(...path: string[]) {
      await eventually(path.join(' > '), async () => {
        const { entries, menusSet, clicks } = await read();
        const keys = keysFor(positionsOf(entries, path));
        await openTrayMenu(desktop);
        // Setting a menu closes the one that is open, so that try is given up.
        const unchanged = (await read()).menusSet === menusSet;
        await desktop.run('xdotool', 'key', ...(unchanged ? [...keys, 'Return'] : ['Escape']));
        // After Quit there is nobody to ask.
        const isChosen = () =>
          read().then(
            (now) => now.clicks > clicks,
            () => true,
          );
        return unchanged && eventually('the click', isChosen, 5000);
      });
    },
  };
}
