// Waiting out a fault of the model's service, instead of failing for it.
import { reasonMessages } from '../../../shared/messages/reasons';
import { ACCOUNT_REASONS, OUTAGE_REASONS, totalTokens } from '../../../shared/run';
import { text, type Text } from '../../../shared/text';
import { MINUTE, SECOND } from '../../../shared/time';
import type { PromptTrace, TurnEnd } from '../dsh/host';
import type { Notices } from '../store/notices';
import type { Wait } from './admit';
import type { OpenRun, WaitingOut } from './open-run';
import type { OpenRuns } from './open-runs';

/** Each try is a message in the conversation, so they soon grow rare. */
const WAITS_MS = [
  5 * SECOND,
  15 * SECOND,
  30 * SECOND,
  ...[1, 2, 5, 10, 15].map((it) => it * MINUTE),
];
const LONGEST_WAIT_MS = 30 * MINUTE;
/** About a day's worth. Counting tries, and not time, leaves out the hours of a sleep. */
const MOST_TRIES = 55;

const resumeByThemselves = (advice: Text): Text =>
  text(
    `${advice.en} The tasks that need it wait, and go on by themselves.`,
    `${advice.zh}相关任务会一直等待，并在恢复后自动继续。`,
  );

const isOfAccount = (reason: string | null | undefined): boolean =>
  ACCOUNT_REASONS.some((each) => each === reason);
export const isOutage = (reason: string | null): boolean =>
  isOfAccount(reason) || OUTAGE_REASONS.some((each) => each === reason);

/** The next wait, or null if the run should fail. Only the user can mend an account, so that wait has no end. */
export function nextWait(
  before: WaitingOut | null,
  fault: Pick<WaitingOut, 'reason' | 'provider'>,
  now: number,
): WaitingOut | null {
  const isNew = !before || isOfAccount(before.reason) !== isOfAccount(fault.reason);
  const tries = isNew ? 0 : before.tries;
  if (!isOfAccount(fault.reason) && tries >= MOST_TRIES) return null;
  return { ...fault, tries: tries + 1, until: now + (WAITS_MS[tries] ?? LONGEST_WAIT_MS) };
}

export class Outages {
  constructor(
    private readonly openRuns: Pick<OpenRuns, 'all'>,
    private readonly notices: Notices,
  ) {}

  /** How the run is to wait, if its turn failed in a way that passes. Whoever tries a task out is told at once. */
  plan(
    { run, progress }: OpenRun,
    { cause }: Extract<TurnEnd, { kind: 'error' }>,
    trace: PromptTrace,
  ): WaitingOut | null {
    const reason = [...OUTAGE_REASONS, ...ACCOUNT_REASONS].find((each) => each === cause);
    if (!reason || run.trigger === 'test' || trace.shared) return null;
    return nextWait(
      progress.waitingOut,
      { reason, provider: trace.model?.provider ?? '' },
      Date.now(),
    );
  }

  /** Why each run must wait, for one pass of admission. Of those that wait for one account, only the oldest tries it often. */
  waits(now: number): Map<OpenRun, Wait> {
    const waits = new Map<OpenRun, Wait>();
    const tried = new Set<string>();
    const reasons = new Set<string>();
    for (const open of this.openRuns.all()) {
      if (!open.progress.waitingOut) continue;
      const { reason, provider, until } = open.progress.waitingOut;
      const isSecond = isOfAccount(reason) && tried.has(provider) && until > 0;
      const next = isSecond ? until + LONGEST_WAIT_MS : until;
      // A clock that was set back must not stretch the wait.
      if (next > now && until - now <= LONGEST_WAIT_MS) waits.set(open, { reason, until: next });
      if (!isOfAccount(reason)) continue;
      tried.add(provider);
      reasons.add(reason);
    }
    for (const reason of ACCOUNT_REASONS) {
      const { label: title, advice } = reasonMessages[reason];
      const id = `account:${reason}`;
      if (reasons.has(reason))
        this.notices.raise({ id, kind: 'host', title, body: resumeByThemselves(advice) });
      else this.notices.clear(id);
    }
    return waits;
  }

  /** Any answer shows that the provider's account works, for this run and for those that wait for it. */
  noteAnswer(open: OpenRun, { usage, estimatedTokens, model }: PromptTrace): void {
    if (totalTokens(usage) === estimatedTokens || open.hasHeardFromModel) return;
    open.hasHeardFromModel = true;
    if (open.progress.waitingOut)
      open.saveIfPossible(
        { notes: [...new Set([...open.run.notes, 'outage-passed' as const])] },
        { waitingOut: null },
      );
    for (const other of this.openRuns.all()) {
      const { reason, provider } = other.progress.waitingOut ?? {};
      if (isOfAccount(reason) && provider === model?.provider) other.tryNow();
    }
  }
}
