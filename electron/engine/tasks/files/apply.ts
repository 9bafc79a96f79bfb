import type { InputOf } from '../../../../shared/commands';
import type { Applied, ApplyResult } from '../../../../shared/commands/files';
import { Refusal } from '../../../../shared/refusal';
import { same } from '../../../../shared/same';
import { fits, isSet, OPTION_NAMES, type Task } from '../../../../shared/task';
import { commandsIn } from '../../../../shared/task/fields';
import { keyAt } from '../../../../shared/task/flags/file-keys';
import type { Text } from '../../../../shared/text';
import { idFrom } from '../../runs/ids';
import { bulkTurns, inBatches, mapInSlices } from '../bulk';
import { newTask } from '../revisions';
import { differences } from '../transfer/differences';
import { impose } from '../transfer/holds';
import { linkShelf, type Link } from './links';
import { applyNotes, applyProblems } from './messages';
import {
  changesContent,
  checkSteps,
  planApply,
  type ApplyParts,
  type Plan,
  type Step,
} from './plan';

export async function previewApply(
  parts: ApplyParts,
  { path, prune }: InputOf<'files.preview'>,
): Promise<ApplyResult> {
  return report(parts, await planApply(parts, path), prune);
}

export const applyFiles = (
  parts: ApplyParts,
  { path, prune, expectedDigest }: InputOf<'files.apply'>,
): Promise<ApplyResult> =>
  bulkTurns.add(async () => {
    const plan = await planApply(parts, path);
    const result = await report(parts, plan, prune);
    if (expectedDigest !== undefined && expectedDigest !== result.digest)
      throw new Refusal('conflict', applyProblems.changedSince);
    await checkSteps(plan.steps, ({ content, before }) => parts.watches.check(content, before));
    await commit(parts, plan, prune ? plan.gone.filter(isRunning) : []);
    return result;
  });

const isRunning = ({ pausedUntil }: Task): boolean => pausedUntil !== 'resumed-by-hand';

async function commit(parts: ApplyParts, { steps, links }: Plan, pruned: Task[]): Promise<void> {
  const { tasks, changes } = parts;
  const intended = new Map(links);
  for (const { id, link } of steps)
    if (link) intended.set(id, { ...link, held: link.held || links.get(id)?.held === true });
  for (const { id } of pruned) {
    const link = links.get(id);
    if (link) intended.set(id, { ...link, held: true });
  }
  // The links go first, so that whatever a crash leaves undone, the next apply does.
  await inBatches([...intended], (batch) => saveLinks(parts, batch));
  await inBatches(pruned, (batch) => {
    changes.pause(batch.flatMap(({ id }) => tasks.get(id) ?? []));
  });
  await inBatches(steps, (batch) => storeBatch(parts, batch));
}

/** A task that was edited since the plan is made as its file says. One that was deleted stays so. */
async function storeBatch(parts: ApplyParts, batch: Step[]): Promise<void> {
  const { tasks, changes } = parts;
  const now = Date.now();
  const steps = batch.filter(({ id, before }) => !before || tasks.get(id));
  changes.add(
    steps
      .filter(({ before }) => !before)
      .map(({ id, content, holds }) =>
        newTask(content, { id, pausedUntil: holds.pausedUntil }, now),
      ),
  );
  changes.revise(
    steps.map(({ id, content }) => ({ task: changes.require(id), content })),
    now,
  );
  await impose(parts, steps);
  saveLinks(
    parts,
    steps.flatMap(({ id, link }): [string, Link][] =>
      link ? [[id, { ...link, revision: tasks.get(id)?.revision ?? 0 }]] : [],
    ),
  );
}

function saveLinks(parts: ApplyParts, links: [string, Link][]): void {
  const shelf = linkShelf(parts);
  const changed = links.filter(([id, link]) => !same(shelf.get(id), link));
  if (changed.length > 0)
    parts.ledger.transaction(() => changed.forEach(([id, link]) => shelf.put(id, link)));
}

async function report(
  { tasks, settings }: ApplyParts,
  { source, steps, gone, links }: Plan,
  prune = false,
): Promise<ApplyResult> {
  const planned = new Map(steps.map(({ id, content }) => [id, content.name]));
  const names = {
    channels: settings.current.channels,
    task: (id: string) => planned.get(id) ?? tasks.get(id)?.name ?? id,
  };
  const applied = await mapInSlices(steps, (step): Applied => {
    const { id, file, before, content, had, holds } = step;
    const isChanged = changesContent(step) || !same(had, holds);
    return {
      id,
      name: content.name,
      file: file.path,
      change: !before ? 'created' : isChanged ? 'updated' : 'unchanged',
      differences: isChanged
        ? differences(before && { ...before, ...had }, { ...content, ...holds }, names)
        : [],
      notes: changesContent(step) ? notesOn(step) : [],
    };
  });
  const left = gone.filter(isRunning).map(({ id, name }): Applied => ({
    id,
    name,
    file: links.get(id)?.file ?? source.path,
    change: prune ? 'pruned' : 'gone',
    differences: [],
    notes: [],
  }));
  return {
    path: source.path,
    digest: idFrom(source.files.map(({ path, digest }) => path + digest).join()),
    tasks: [...applied.sort((a, b) => (a.file < b.file ? -1 : 1)), ...left],
    passedOver: source.passedOver,
  };
}

function notesOn({ content }: Step): Text[] {
  const idle = OPTION_NAMES.filter((name) => isSet(content, name) && !fits(name, content.target));
  return [
    ...commandsIn(content).map(applyNotes.command),
    ...idle.map(keyAt).map(applyNotes.noEffect),
  ];
}
