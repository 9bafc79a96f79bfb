import type { transferCommands } from '../../../shared/commands/transfer';
import { usersDshHome, type HomeSources } from '../dsh/home';
import type { HostLink } from '../dsh/link';
import { fullPath } from '../store/full-path';
import type { ImportParts } from '../tasks/transfer/importer';
import type { Handlers } from './handler';

const importer = () => import('../tasks/transfer/importer');

export function transferHandlers(
  parts: ImportParts & HomeSources & { link: Pick<HostLink, 'host' | 'require'> },
): Handlers<typeof transferCommands> {
  const { link, ledger } = parts;
  return {
    'import.discover': async () => (await importer()).discoverStores(parts, usersDshHome(parts)),
    'import.preview': async (request) => (await importer()).previewFile(parts, request),
    'import.apply': async (request) => (await importer()).importFile(parts, request),

    async 'reminders.list'() {
      const reminders = (await link.host?.reminders()) ?? [];
      return reminders.map(({ row, ...shown }) => shown);
    },
    'reminders.move': async ({ id }) =>
      (await importer()).moveReminder(parts, await link.require(), id),

    async 'export.tasks'() {
      const { exportTasks } = await import('../tasks/transfer/exporter');
      return exportTasks(parts);
    },
    async 'export.records'({ path, requestId, ...filter }) {
      const { writeRecords } = await import('../tasks/transfer/records-csv');
      return { records: await writeRecords(ledger.runs, filter, fullPath(path, 'path')) };
    },
  };
}
