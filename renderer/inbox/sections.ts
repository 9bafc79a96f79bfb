import type { Notice } from '../../shared/notice';
import type { Overview } from '../../shared/overview';
import type { Proposal } from '../../shared/proposal';
import { noticeIdOf } from '../../shared/proposal-notice';
import { awaitsReview } from '../../shared/review-states';
import type { RunSummary } from '../../shared/run';
import { isProblem } from '../../shared/run-states';
import type { Text } from '../../shared/text';
import type { RouteOf } from '../state/navigation';
import { sectionNames } from './messages';

export type Item = { key: string } & (
  | { kind: 'run'; run: RunSummary }
  | { kind: 'proposal'; proposal: Proposal }
  | { kind: 'notice'; notice: Notice }
  | { kind: 'upcoming'; due: Overview['upcoming'][number] }
);

export interface Section {
  name: Text;
  items: Item[];
}

export const runItem = (run: RunSummary): Item => ({ kind: 'run', key: run.id, run });

const upcomingKey = (taskId: string): string => `task ${taskId}`;

/** The key of the item that a route names, if it names one. */
export const keyIn = ({ runId, noticeId, taskId }: RouteOf<'inbox'>): string | undefined =>
  runId ?? (noticeId ? `notice ${noticeId}` : taskId && upcomingKey(taskId));

/** When an upcoming task leaves the list, its run takes its place, unless that wants a decision. */
export function itemFor(items: Item[], key: string | undefined): Item | undefined {
  const isItsRun = (item: Item): boolean =>
    item.kind === 'run' &&
    upcomingKey(item.run.taskId) === key &&
    item.run.state !== 'needs-you' &&
    !awaitsReview(item.run);
  return items.find((item) => item.key === key) ?? items.find(isItsRun);
}

export function routeTo(item: Item): RouteOf<'inbox'> {
  if (item.kind === 'run') return { view: 'inbox', runId: item.key };
  if (item.kind === 'upcoming') return { view: 'inbox', taskId: item.due.taskId };
  const noticeId = item.kind === 'notice' ? item.notice.id : noticeIdOf(item.proposal);
  return { view: 'inbox', noticeId };
}

/** What the inbox lists, in order of urgency. Where `results` names a run twice, the later counts. */
export function sectionsOf(overview: Overview, results: RunSummary[]): Section[] {
  const { open, proposals, notices, upcoming, latest } = overview;
  const byId = new Map([...results, ...latest].map((run) => [run.id, run]));
  for (const run of open) byId.delete(run.id);
  const endOf = (run: RunSummary): string => run.finishedAt ?? run.dueAt;
  const ended = [...byId.values()].sort((a, b) => endOf(b).localeCompare(endOf(a)));
  const settled = ended.filter((run) => !awaitsReview(run));

  return [
    {
      name: sectionNames.needsYou,
      items: [
        ...open.filter((run) => run.state === 'needs-you').map(runItem),
        ...ended.filter(awaitsReview).map(runItem),
        ...proposals.map((proposal): Item => ({
          kind: 'proposal',
          key: `notice ${noticeIdOf(proposal)}`,
          proposal,
        })),
        ...notices
          .filter((notice) => notice.kind !== 'proposal')
          .map((notice): Item => ({ kind: 'notice', key: `notice ${notice.id}`, notice })),
      ],
    },
    { name: sectionNames.problems, items: settled.filter(isProblem).map(runItem) },
    { name: sectionNames.results, items: settled.filter((run) => !isProblem(run)).map(runItem) },
    {
      name: sectionNames.open,
      items: open.filter((run) => run.state !== 'needs-you').map(runItem),
    },
    {
      name: sectionNames.upcoming,
      items: upcoming.map((due): Item => ({ kind: 'upcoming', key: upcomingKey(due.taskId), due })),
    },
  ].filter((section) => section.items.length > 0);
}
