import type { RunFilter } from '../../../shared/commands/runs';
import { Refusal } from '../../../shared/refusal';
import type { RunSummary } from '../../../shared/run';
import { call } from '../connection';
import { words } from '../language';
import { problems } from '../messages';
import { command, option, show, wantsJson } from '../program';
import { filterFrom, filterOptions, type FilterFlags } from '../run-filter';
import { print, printJsonArray, remark } from '../terminal';
import { wholeNumber } from '../values';
import { runDetails, runTable } from '../views/runs';

const TABLE_ROWS = 50;
/** Small enough that a page of long instructions and answers stays a few megabytes. */
const PAGE_SIZE = 250;

export function addRecordCommands(): void {
  command({
    usage: 'runs [id]',
    about: [
      'list records, newest first, of one task or all',
      '列出一个或全部任务的运行记录，最新的在前',
    ],
    options: [
      option(
        '--limit <n>',
        `default: ${TABLE_ROWS}, or all with --json`,
        `默认 ${TABLE_ROWS} 条；使用 --json 时为全部`,
        wholeNumber(1),
      ),
      ...filterOptions(),
    ],
    examples: ['runs ID --limit 5', 'runs --problems --unread', 'runs --search "lock file" --json'],
  }).action(async (id: string | undefined, flags: FilterFlags & { limit?: number }) => {
    const filter = await filterFrom(id, flags);
    if (wantsJson()) return printJsonArray(pages('runs.list', filter, flags.limit ?? Infinity));
    const runs: RunSummary[] = [];
    for await (const page of pages('runs.browse', filter, flags.limit ?? TABLE_ROWS)) {
      runs.push(...page);
    }
    print(await runTable(runs));
    if (flags.limit === undefined && runs.length === TABLE_ROWS) {
      remark(words('For older records, give --limit.', '查看更早的记录请使用 --limit。'));
    }
  });

  command({
    usage: 'record <run>',
    about: ['show one record with its answer', '显示一条运行记录及其回答'],
  }).action(async (id: string) => show(await call('runs.get', { id }), runDetails));

  command({
    usage: 'read [runs...]',
    about: ['mark records as read', '把运行记录标为已读'],
    options: [
      option('--all', 'every record', '全部记录'),
      option('--task <id>', 'every record of this task', '此任务的全部记录').conflicts('all'),
      option('--undo', 'mark them unread instead', '改为标成未读').conflicts(['all', 'task']),
    ],
  }).action(async (ids: string[], flags: { all?: true; task?: string; undo?: true }) => {
    const many = flags.all === true || flags.task !== undefined;
    if (many === ids.length > 0) throw new Refusal('invalid', problems.oneOrAll);
    const input = many ? { taskId: flags.task } : { ids, read: !flags.undo };
    await show(await call('runs.markRead', input), () => words('Marked.', '已标记。'));
  });

  command({
    usage: 'usage [id]',
    about: [
      'outcomes, tokens and cost, of one task or all',
      '一个或全部任务的结果、token 用量和费用',
    ],
    options: [option('--days <n>', 'how far back', '统计多少天', wholeNumber(1, 366)).default(28)],
  }).action(async (taskId: string | undefined, { days }: { days: number }) => {
    const { showUsage } = await import('../views/usage');
    await showUsage(await call('runs.usage', { taskId, days }));
  });
}

async function* pages(
  name: 'runs.list' | 'runs.browse',
  filter: RunFilter,
  most: number,
): AsyncGenerator<RunSummary[]> {
  let cursor: number | undefined;
  for (let left = most; left > 0;) {
    const { items, next } = await call(name, {
      ...filter,
      cursor,
      limit: Math.min(left, PAGE_SIZE),
    });
    // No records may also mean a mistyped id, which this refuses.
    if (items.length === 0 && filter.taskId) await call('tasks.get', { id: filter.taskId });
    yield items;
    if (next === null) return;
    cursor = next;
    left -= items.length;
  }
}
