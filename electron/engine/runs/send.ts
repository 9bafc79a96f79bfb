import { isPeak } from '../../../shared/calendar/peak';
import { SECOND, toIso } from '../../../shared/time';
import { HostRefusal } from '../dsh/host';
import { zoneOf } from '../store/device-zone';
import type { Attempt } from './attempt';
import type { Ready } from './conversation';

const MODEL_CHOSEN_WITHIN_MS = 5 * SECOND;
const NOTICEABLY_LATE_MS = 2 * SECOND;

/** Stores the intent, then sends. Whatever happens in between, recovery finds the request id. */
export async function send(
  { parts, open, host, signal }: Attempt,
  ready: Ready,
  text: string,
): Promise<void> {
  const { ledger, leftovers, defaultModel, settings, prompts } = parts;
  const { watch } = ready;
  const { conversationId, requestId } = watch.query;
  const releaseDefault = open.task.model ? null : await defaultModel.hold(host);
  try {
    await prompts.add(async () => {
      signal.throwIfAborted();
      const { run, task, progress } = open;
      const now = Date.now();
      open.save(
        {
          state: 'delivering',
          reason: null,
          waitingUntil: null,
          lateReason:
            now - Date.parse(run.dueAt) > NOTICEABLY_LATE_MS || run.lateReason === 'app-not-running'
              ? run.lateReason
              : null,
          sentAt: run.sentAt ?? toIso(now),
          offPeak: !isPeak(now, settings.current.calendar),
          conversationId,
          conversationTitle: ready.title,
          requestId: run.carriedOn ? run.requestId : requestId,
        },
        {
          sending: { requestId, after: watch.follower.position, saved: false },
          sends: progress.sends + 1,
          mayWrite: ready.mayWrite,
          usersFolder: progress.usersFolder ?? ready.usersFolder ?? null,
        },
        () => {
          if (!run.carriedOn) ledger.runs.setText(run.id, 'prompt', text);
          leftovers.use(conversationId);
        },
      );
      await host
        .prompt({ conversationId, requestId, text, zone: zoneOf(task) })
        .catch((error: unknown) => {
          if (error instanceof HostRefusal) open.save({}, { sending: null });
          throw error;
        });
    });
    if (releaseDefault)
      await watch.until(
        ({ trace }) => trace.modelRequested || trace.end !== null,
        MODEL_CHOSEN_WITHIN_MS,
        signal,
      );
  } finally {
    releaseDefault?.();
  }
}
