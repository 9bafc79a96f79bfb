import { runNotes } from '../../shared/messages/runs';
import { isOpen, type RunSummary } from '../../shared/run';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { navigate } from '../state/navigation';
import { useApp } from '../state/store';
import { inBrowser } from '../state/store';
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

export function announceStart({ id, taskName }: RunSummary): void {
  const show = (): void => navigate({ view: 'records', runId: id });
  toast(words.started(taskName), { action: { label: words.showRecord, run: show } });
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
  announceStart(await mutate('runs.retry', { id }));
}

export async function copy(copied: string): Promise<void> {
  await call('desktop.copy', { text: copied });
  toast(common.copied);
}
