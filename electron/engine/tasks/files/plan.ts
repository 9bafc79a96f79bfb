import { dirname } from 'node:path';
import { readBound, readInstant } from '../../../../shared/calendar/typed-values';
import { pathProblems } from '../../../../shared/messages/files';
import { invalid } from '../../../../shared/refusal';
import { same } from '../../../../shared/same';
import { contentOf, type Task, type TaskContent } from '../../../../shared/task';
import { toIso } from '../../../../shared/time';
import { isDone } from '../../store/cursors';
import { deviceZone } from '../../store/device-zone';
import { lookAt } from '../../store/user-paths';
import type { Watches } from '../../triggers/watch/watches';
import type { TaskChanges } from '../changes';
import type { Drafts } from '../drafts';
import { dueAmong, holdsOf, NO_HOLDS, type Holds, type HoldParts } from '../transfer/holds';
import type { TaskViews } from '../views';
import { contentOfFile, type ContentContext } from './content';
import { forEachFile } from './faults';
import { leaderFinder } from './leaders';
import { readLinks, type Link, type Links } from './links';
import { keyInFolder, match } from './match';
import { applyProblems } from './messages';
import { followMoves } from './moves';
import { readSource, type Source } from './source';
import { blaming, faultIn, type TaskFile } from './task-file';

export interface ApplyParts extends HoldParts {
  env: NodeJS.ProcessEnv;
  changes: TaskChanges;
  drafts: Drafts;
  views: TaskViews;
  watches: Pick<Watches, 'check' | 'checkOffline'>;
}

/** What one file makes of its task. */
export interface Step {
  id: string;
  file: TaskFile;
  before: Task | undefined;
  content: TaskContent;
  had: Holds;
  holds: Holds;
  /** Null where another file keeps the task. */
  link: Link | null;
}

export interface Plan {
  source: Source;
  steps: Step[];
  /** Tasks whose files have gone, and that still have runs ahead. */
  gone: Task[];
  /** As they are stored, but for folders that have moved. */
  links: Links;
}

export const changesContent = ({ before, content }: Pick<Step, 'before' | 'content'>): boolean =>
  !before || !same(content, contentOf(before));

/** Checks each step that changes its task, and gives what is refused its file and line. */
export async function checkSteps(
  steps: Step[],
  check: (step: Step) => Promise<void>,
): Promise<void> {
  await forEachFile(
    steps.map((step) => ({ step, path: step.file.path })),
    async ({ step }) => {
      if (!changesContent(step)) return;
      await check(step).catch((error: unknown) => {
        throw faultIn(step.file, error);
      });
    },
  );
}

/** Reads and checks everything, and changes nothing. */
export async function planApply(parts: ApplyParts, path: string): Promise<Plan> {
  const { tasks, settings, drafts, views, watches } = parts;
  const stored = await readLinks(parts);
  const linked = new Set([...stored.values()].map(({ file }) => file));
  const source = await readSource(path, (file) => linked.has(file));
  await refuseTwins(source.files);
  const { links, marks } = await followMoves(source, stored, parts.env);
  const { ids, gone } = await match(source, links, tasks);
  if (source.files.length + gone.length === 0) {
    const cause = source.kind === 'nothing' ? pathProblems.missing : applyProblems.noTaskFiles;
    throw invalid('path', cause(path));
  }

  const { calendar, channels } = settings.current;
  const leader = leaderFinder(ids, links, tasks.all());
  const context = { now: Date.now(), deviceZone: deviceZone(), calendar, channels, leader };
  const applied = new Set(source.files.map((file) => file.path));
  const steps = await forEachFile(
    [...ids].map(([file, id]) => ({ path: file.path, file, id })),
    async ({ file, id }) => {
      const link = links.get(id);
      const hasOtherFile =
        link && !applied.has(link.file) && (await lookAt(link.file)) !== 'nothing';
      const own = marks.get(dirname(file.path)) ?? { folder: null, git: null };
      return blaming(file, () =>
        stepOf(parts, { id, file, link, hasOtherFile, marks: own }, context),
      );
    },
  );

  const planned = new Map(steps.map(({ id, content }) => [id, content]));
  const find = (id: string): TaskContent | undefined => planned.get(id) ?? tasks.get(id);
  await checkSteps(steps, async ({ id, content, before }) => {
    await drafts.check(content, before, { id, find });
    await watches.checkOffline(content, before);
  });
  parts.changes.requireRoom(steps.filter(({ before }) => !before).length);
  return {
    source,
    steps,
    links,
    gone: gone.filter((task) => views.standing(task).status !== 'ended'),
  };
}

async function refuseTwins(files: TaskFile[]): Promise<void> {
  const firsts = new Map<string, string>();
  await forEachFile(files, (file) => {
    for (const [key, value] of Object.entries({ id: file.id, key: keyInFolder(file) })) {
      const first = firsts.get(key + value);
      if (first) throw faultIn(file, invalid(key, applyProblems.taken(first)));
      if (value) firsts.set(key + value, file.path);
    }
  });
}

interface Match {
  id: string;
  file: TaskFile;
  link: Link | undefined;
  hasOtherFile: boolean | undefined;
  marks: Link['marks'];
}

function stepOf(
  parts: ApplyParts,
  { id, file, link, hasOtherFile, marks }: Match,
  context: ContentContext,
): Step {
  const before = parts.tasks.get(id);
  if (before ? before.proposed : parts.tasks.has(id)) throw invalid('id', applyProblems.unusableId);
  const { content, ruleDigest: rule } = contentOfFile(file, { before, link }, context);
  const had = before ? holdsOf(parts, before) : NO_HOLDS;
  const wanted = wantedHolds(file, content, had, !hasOtherFile && link?.held === true, context);
  const staysEnded =
    before &&
    (same(before.rule, content.rule) || isDone(parts.cursors, before)) &&
    parts.views.standing(before).status === 'ended';
  const step = { id, file, before, content, had, holds: staysEnded ? had : wanted };

  // An export of a task that has a file of its own takes it over only by changing it.
  if (link && hasOtherFile && !changesContent(step)) return { ...step, link: null };
  if (link?.byId && hasOtherFile) throw invalid('id', applyProblems.keptElsewhere(link.file));
  const { path, key, digest, paused } = file;
  const held = paused !== null && step.holds.pausedUntil !== null;
  const revision = before?.revision ?? 1;
  return {
    ...step,
    link: { file: path, key, byId: file.id === id, digest, marks, rule, held, revision },
  };
}

/** A file that says nothing of a pause ends only the one that it, or its absence, began. */
function wantedHolds(
  { paused, skip }: TaskFile,
  { rule }: TaskContent,
  had: Holds,
  held: boolean,
  context: ContentContext,
): Holds {
  const { now, calendar, deviceZone } = context;
  const zone = rule.zone ?? deviceZone;
  const skipped = [...had.skipped, ...skip.map((typed) => toIso(readInstant('skip', typed, zone)))];
  const holds = {
    pausedUntil: held ? null : had.pausedUntil,
    skipped: dueAmong(skipped, rule, now, calendar),
  };
  if (typeof paused === 'boolean')
    return { ...holds, pausedUntil: paused ? 'resumed-by-hand' : null };
  const end = paused === null ? now : pauseEndIn(paused, zone);
  return end > now ? { ...holds, pausedUntil: toIso(end) } : holds;
}

function pauseEndIn(typed: string, zone: string): number {
  try {
    return readBound('start', typed, zone);
  } catch {
    throw invalid('paused', applyProblems.pause);
  }
}
