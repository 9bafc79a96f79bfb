import type { InputOf } from '../../shared/commands';
import type { ImportResult } from '../../shared/commands/transfer';
import { deviceZone } from '../engine/store/device-zone';
import { previewImport } from '../engine/tasks/transfer/preview';
import { savedCalendar } from './saved-calendar';

export function dryRun({
  path,
  workspace,
  after,
}: InputOf<'import.preview'>): Promise<ImportResult> {
  return previewImport(path, {
    workspace,
    after: after === undefined ? undefined : Date.parse(after),
    deviceZone: deviceZone(),
    calendar: savedCalendar(),
  });
}
