/** The ways to get prompts to the model at a set time, all on one host. */
import { randomUUID } from 'node:crypto';
import { availableParallelism, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { toIso } from '../../shared/time';
import { createCli } from '../rig/cli';
import type { Release } from '../rig/dsh-releases';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel, wallTime } from '../rig/scripted-model';
import { byHand } from './by-hand';

export type Contenders = Awaited<ReturnType<typeof startContenders>>;

/** Arranges for `prompt` to be sent at `dueAt`, and gives the instant from which it is timed. */
type Booking = (prompt: string, dueAt: number) => Promise<number>;

/** Each contender finds the host idle for about as long. */
const REST_MS = 800;
const PATIENCE_MS = 300_000;

/** A time far enough ahead for so much work, which takes longer on a busy machine. */
export const after = (workMs: number) =>
  Math.round(Date.now() + workMs * Math.max(1, loadavg()[0]! / availableParallelism()));

export async function startContenders(release: Release = 'current') {
  const model = await startScriptedModel();
  const dsh = await startRealHost({ model, release });
  const cli = createCli({ host: dsh });
  const engine = await cli.serve();
  await engine.call('settings.update', { maxConcurrentRuns: 50 });
  const makeConversation = await byHand(dsh);

  /** Until the last of `count` requests. Nothing is asked of Belfry or DSH while they are awaited. */
  async function time(count: number, bookingMsEach: number, book: Booking) {
    const prompt = `Hello ${randomUUID()}.`;
    const began = await book(prompt, after(REST_MS + bookingMsEach * count));
    const arrivals = () =>
      model.requests.filter((it) => it.prompt.includes(prompt) && !it.prompt.includes('[[tool:'));
    await model.waitForRequest(() => arrivals().length === count, PATIENCE_MS);
    const latest = Math.max(...arrivals().map(({ at }) => at));
    do await sleep(100 + 5 * count);
    while ((await engine.call('status')).counts.open > 0);
    model.requests.length = 0;
    return latest - began;
  }

  const belfry = (targets: object[], bookingMsEach: number) =>
    time(targets.length, bookingMsEach, async (prompt, dueAt) => {
      const rule = { kind: 'once', at: toIso(dueAt) };
      for (const target of targets)
        await engine.call('tasks.create', { name: 'Bench', prompt, rule, target });
      return dueAt;
    });

  return {
    model,
    dsh,
    engine,
    conversations: (count: number) =>
      new PQueue({ concurrency: 4 }).addAll(Array.from({ length: count }, () => makeConversation)),
    belfryInNew: (count: number) =>
      belfry(Array(count).fill({ kind: 'new', workspace: dsh.workspace }), 110),
    belfryIn: (ids: string[]) =>
      belfry(
        ids.map((conversationId) => ({ kind: 'existing', conversationId })),
        70,
      ),
    /** Timed from its first call, so its own timer's lateness is not counted against it. */
    floorIn: (ids: string[]) =>
      time(ids.length, 0, async (prompt, dueAt) => {
        await sleep(dueAt - Date.now());
        const began = wallTime();
        await new PQueue({ concurrency: 4 }).addAll(ids.map((id) => () => dsh.type(id, prompt)));
        return began;
      }),
    /** Only an agent can set one of DSH's own reminders. */
    dshSchedulerIn: (ids: string[]) =>
      time(ids.length, 120, async (prompt, dueAt) => {
        const reminder = JSON.stringify({ title: 'Bench', prompt, at: toIso(dueAt) });
        for (const id of ids) await dsh.type(id, `[[tool:schedule_create ${reminder}]]`);
        return dueAt;
      }),
    async stop() {
      await cli.close();
      await Promise.all([dsh.stop(), model.stop()]);
    },
  };
}
