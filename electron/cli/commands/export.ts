import { invalid } from '../../../shared/refusal';
import { call } from '../connection';
import { words } from '../language';
import { problems } from '../messages';
import { command, option, show, wantsJson } from '../program';
import { filterFrom, filterOptions, type FilterFlags } from '../run-filter';
import { printableJson } from '../terminal';
import { absolutePath } from '../values';

interface ExportFlags extends FilterFlags {
  files?: string;
  csv?: string;
  task?: string;
}

export function addExportCommand(): void {
  command({
    usage: 'export [id]',
    about: [
      'print all tasks as JSON or one as a task file; or write task files, or records',
      '以 JSON 输出全部任务，或以任务文件输出一个；也可写出任务文件或运行记录',
    ],
    options: [
      option(
        '--files <folder>',
        'write task files into this folder',
        '把任务文件写入此文件夹',
        absolutePath,
      ).conflicts('csv'),
      option('--csv <file>', 'write records to this file', '把运行记录写入此文件', absolutePath),
      option('--task <id>', 'only this task, as with an id', '只导出此任务，与提供 ID 相同'),
      ...filterOptions(),
    ],
    examples: [
      'export > tasks.json',
      'export Digest > digest.md',
      'export --files .belfry',
      'export --csv records.csv --from 2027-01-01',
    ],
  }).action(async (given: string | undefined, { files, csv, task, ...filters }: ExportFlags) => {
    if (given !== undefined && task !== undefined) throw invalid('--task', problems.repeated);
    const id = given ?? task;
    if (csv !== undefined) return exportRecords(csv, id, filters);
    const [filter] = Object.keys(filters);
    if (filter) throw invalid(`--${filter}`, problems.needs('--csv'));
    if (files !== undefined) return exportFiles(files, id);
    if (id !== undefined) return printFile(id);
    await show(await call('export.tasks', {}), printableJson);
  });
}

async function exportRecords(
  path: string,
  id: string | undefined,
  filters: FilterFlags,
): Promise<void> {
  const written = await call('export.records', { path, ...(await filterFrom(id, filters)) });
  await show(written, ({ records }) =>
    words(`Records written to ${path}: ${records}`, `已把 ${records} 条记录写入 ${path}`),
  );
}

async function exportFiles(folder: string, id: string | undefined): Promise<void> {
  await show(
    await call('export.files', { id, folder }),
    (written) => written.map(({ path }) => path).join('\n') || words('No tasks.', '没有任务。'),
  );
}

async function printFile(id: string): Promise<void> {
  const files = await call('export.files', { id });
  const text = files[0]?.text ?? '';
  // Only a terminal needs its controls replaced. A file must get the instruction as it is.
  if (process.stdout.isTTY || wantsJson()) await show(files, () => text.trimEnd());
  else process.stdout.write(text);
}
