import type { fileCommands } from '../../../shared/commands/files';
import { fullPath } from '../store/full-path';
import type { ApplyParts } from '../tasks/files/plan';
import type { Handlers } from './handler';

const applying = () => import('../tasks/files/apply');

export function fileHandlers(parts: ApplyParts): Handlers<typeof fileCommands> {
  return {
    'files.preview': async ({ path, ...rest }) =>
      (await applying()).previewApply(parts, { ...rest, path: fullPath(path, 'path') }),
    'files.apply': async ({ path, ...rest }) =>
      (await applying()).applyFiles(parts, { ...rest, path: fullPath(path, 'path') }),
    'files.schema': async () =>
      (await import('../../../shared/task/flags/file-schema')).taskFileSchema(),
    async 'export.files'({ id, folder }) {
      const { exportFiles } = await import('../tasks/files/export');
      return exportFiles(parts, { id, folder: folder && fullPath(folder, 'folder') });
    },
  };
}
