import type { transferCommands } from '../../../shared/commands/transfer';
import { usersDshHome } from '../dsh/home';
import type { Services } from '../services';
import type { Handlers } from './handler';

const importer = () => import('../tasks/transfer/importer');

export function transferHandlers(services: Services): Handlers<typeof transferCommands> {
  const { link, ledger, tasks } = services;
  return {
    'import.discover': async () =>
      (await importer()).discoverStores(services, usersDshHome(services)),
    'import.preview': async (request) => (await importer()).previewFile(services, request),
    'import.apply': async (request) => (await importer()).importFile(services, request),

    async 'reminders.list'() {
      const reminders = (await link.host?.reminders()) ?? [];
      return reminders.map(({ row, ...shown }) => shown);
    },
    'reminders.move': async ({ id }) =>
      (await importer()).moveReminder(services, await link.require(), id),

    async 'export.tasks'() {
      const { exportTasks } = await import('../tasks/transfer/sources/belfry');
      return exportTasks(tasks.all(), Date.now());
    },
    async 'export.records'({ path, requestId, ...filter }) {
      const { writeRecords } = await import('../tasks/transfer/records-csv');
      return { records: await writeRecords(ledger.runs, filter, path) };
    },
  };
}
