// The user's words to a run that is at work. The agent reads them once, or the record says that it did not.
import { stepWords } from '../../../shared/messages/steps';
import { Refusal } from '../../../shared/refusal';
import { canSteer } from '../../../shared/run';
import { BLANK_STEP, type NewStep } from '../../../shared/step';
import { SECOND, toIso } from '../../../shared/time';
import { steerIdOf } from '../dsh/bridge/our-ids';
import { onRefusal, type Follower } from '../dsh/host';
import type { Watch } from '../dsh/watch';
import { zoneOf } from '../store/device-zone';
import type { Attempt } from './attempt';
import { guardOf } from './guard';
import type { OpenRun, Progress } from './open-run';
import { steerPrompt } from './prompt';
import { bounded } from './steps';

type Steer = Progress['steers'][number];

const MOST_UNHEARD = 20;
const LOGGED_WITHIN_MS = 30 * SECOND;

export const unheard = ({ steers }: Progress): Steer[] =>
  steers.filter(({ stage }) => stage !== 'heard');

/** Stores the words. The run's attempt sends them, now or when it next can. */
export function addSteer(open: OpenRun | undefined, key: string, words: string): void {
  if (!open || !canSteer(open.run) || open.progress.stop)
    throw new Refusal('conflict', stepWords.cannotSteer);
  const { steers } = open.progress;
  const id = steerIdOf(open.run.id, key);
  const waiting = unheard(open.progress);
  if (steers.some((it) => it.id === id) || waiting.some((it) => it.words === words)) return;
  if (waiting.length >= MOST_UNHEARD) throw new Refusal('conflict', stepWords.tooManySteers);
  open.save({}, { steers: [...steers, { id, words, stage: 'waiting' }] });
  open.watch?.poke();
}

/** The steers, by what the log has shown of them. */
export const steersBy = ({ trace }: Follower, { steers }: Progress): Steer[] =>
  steers.map((steer) =>
    trace.steers[steer.id] === 'heard' ? { ...steer, stage: 'heard' } : steer,
  );

/** Each is sent at most once. One that does not arrive is told when the work has come to rest. */
export async function sendSteers(attempt: Attempt, watch: Watch): Promise<void> {
  const { open, host, signal } = attempt;
  for (const { id, words } of open.progress.steers.filter(({ stage }) => stage === 'waiting')) {
    const { follower } = watch;
    if (!follower.isSteerable || open.progress.stop || open.progress.finished) return;
    const sent = (steer: Steer): Steer => (steer.id === id ? { ...steer, stage: 'sent' } : steer);
    open.saveIfPossible({}, { steers: open.progress.steers.map(sent) });

    const { conversationId } = watch.query;
    const steer = { requestId: id, text: steerPrompt(words), zone: zoneOf(open.task) };
    const guard = follower.trace.guarded && guardOf(attempt);
    // It may begin a turn, which only the bridge's own message holds to the run's tools.
    const sending = guard
      ? host.askBridge('prompt', {
          ...steer,
          sessionId: conversationId,
          tokens: open.progress.allowance,
          tools: guard.tools,
          hidden: guard.hidden,
        })
      : host.prompt({ ...steer, conversationId, steers: true }).then(() => true);
    // Until the log shows it, the work could seem to be at rest.
    if (await sending.catch(onRefusal('', () => false)))
      await watch.until(({ trace }) => id in trace.steers, LOGGED_WITHIN_MS, signal);
  }
}

/** At rest the log has the last word, since a crash can undo what it had shown. */
export function settleSteers(open: OpenRun, { trace }: Follower): void {
  if (open.progress.steers.length === 0) return;
  const steers = open.progress.steers
    .filter(({ id }) => trace.steers[id] !== 'heard')
    .map((steer) => ({ ...steer, stage: 'waiting' as const }));
  open.saveIfPossible({}, { steers });
}

export const unheardSteps = (progress: Progress, now: number): NewStep[] =>
  unheard(progress).map(({ words }) =>
    bounded({ ...BLANK_STEP, at: toIso(now), kind: 'unheard', text: words }),
  );
