import { reasonMessages, runNotes, stateLabels } from '../../shared/messages/runs';
import type { RunSummary } from '../../shared/run';
import { isOpen } from '../../shared/run-states';
import { text } from '../../shared/text';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { navigate } from '../state/navigation';
import { inBrowser, useApp } from '../state/store';
import { confirm } from '../ui/confirm';
import { common } from '../ui/messages';
import { toast } from '../ui/toast';
import { words } from './messages';

/** A plain reminder is the only run that is done without a conversation. */
export const isReminder = (run: RunSummary): boolean =>
  run.state === 'done' && run.conversationId === null;

export const canOpen = (run: RunSummary): boolean =>
  run.conversationId !== null && run.sentAt !== null && !run.conversationArchived;

/** DSH's own page is within reach of the desktop only. */
export const canShow = (run: RunSummary): boolean => !inBrowser && canOpen(run);

export const canRetry = (run: RunSummary): boolean =>
  !isOpen(run) && (run.state !== 'done' || run.attention !== null);

/** Says what has become of a run that was asked for, which may only wait, or be over already. */
export function announceStart(run: RunSummary): void {
  const { id, taskName, state, reason } = run;
  const show = (): void => navigate({ view: 'records', runId: id });
  // One that has been admitted and is not yet sent still reads as queued, with no cause of delay.
  const isUnderWay = isOpen(run) && (state !== 'waiting' || run.lateReason === null);
  const { en, zh } = reason ? reasonMessages[reason].label : stateLabels[state];
  const standing = text(`“${taskName}”: ${en}`, `“${taskName}”：${zh}`);
  toast(isUnderWay ? words.started(taskName) : standing, {
    tone: isUnderWay || state === 'done' ? 'success' : 'neutral',
    action: { label: words.showRecord, run: show },
  });
}

/** Puts another run in the place of the one on screen. */
export function showRun(runId: string): void {
  const { route } = useApp.getState();
  const showsRuns = route.view === 'inbox' || route.view === 'records' || route.view === 'reviews';
  navigate(showsRuns ? { ...route, runId } : { view: 'records', runId });
}

export async function cancelRun({ id }: RunSummary): Promise<void> {
  const sure = await confirm({
    title: words.cancelTitle,
    body: runNotes.cancelUndoesNothing,
    action: words.cancel,
    cancel: words.keepRunning,
    danger: true,
  });
  if (sure) await mutate('runs.cancel', { id });
}

export async function retryRun({ id, uncertainEffects }: RunSummary): Promise<void> {
  const question = {
    title: words.retryTitle,
    body: runNotes.uncertainEffects,
    action: words.retry,
  };
  if (uncertainEffects && !(await confirm(question))) return;
  showRun((await mutate('runs.retry', { id })).id);
}

export async function continueRun({ id }: RunSummary): Promise<void> {
  showRun((await mutate('runs.continue', { id })).id);
}

export async function copy(copied: string): Promise<void> {
  await call('desktop.copy', { text: copied });
  toast(common.copied);
}
