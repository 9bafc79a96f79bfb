/** Files to import, in a folder that lasts for one test file. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { previewImport } from '../../electron/engine/tasks/transfer/preview';
import { DEFAULT_CALENDAR } from '../../shared/calendar/calendar-data';
import { importResultSchema } from '../../shared/commands/transfer';
import type { Text } from '../../shared/text';

export const options = {
  after: Date.parse('2127-06-01T00:00Z'),
  deviceZone: 'Asia/Shanghai',
  calendar: DEFAULT_CALENDAR,
};
export const fixture = (...path: string[]) =>
  join(import.meta.dirname, '../../electron/engine/tasks/transfer/fixtures', ...path);
export const store = (name: string, table: string, rows: unknown[], version = 1) => ({
  unit: { name, version },
  global: null,
  tables: { [table]: Object.fromEntries(rows.map((row, index) => [`row-${index}`, row])) },
});
export const notes = (task: { notes: Text[] }) => task.notes.map(({ en }) => en).join('\n');

export function importFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'belfry-import-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  function saved(content: unknown, name = 'store.json') {
    const path = join(folder, name);
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, isRaw ? content : JSON.stringify(content));
    return path;
  }
  const preview = async (content: unknown, more = {}) =>
    importResultSchema.parse(await previewImport(saved(content), { ...options, ...more }));
  return { folder, saved, preview };
}
