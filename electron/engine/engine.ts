import { refusals } from '../../shared/messages/engine';
import { Refusal } from '../../shared/refusal';
import type { EventKind } from '../../shared/task/events';
import { DAY, MINUTE, SECOND } from '../../shared/time';
import { callThrough, createExecute, type Execute } from './commands/execute';
import { Receipts } from './commands/receipts';
import { HostGone } from './dsh/host';
import type { HostLink } from './dsh/link';
import { createHostLink } from './dsh/link/host-link';
import { AFTER_FAULT_MS } from './runs/dispatcher';
import { History } from './tasks/history';
import { createExtensions } from './features';
import { Runner } from './runs/runner';
import { Alarm } from './jobs/alarm';
import { JobQueue } from './jobs/queue';
import { Cursors } from './store/cursors';
import { blockedNoticeId, lookOut } from './tasks/early-warnings';
import { boot } from './triggers/boot/boot';
import { chain } from './triggers/chain';
import { Scheduler } from './triggers/clock/scheduler';
import type { Foundation, Services } from './services';
import { clearFault } from './store/faults';
import { storageRefusal } from './store/storage-errors';
import { openStores } from './store/stores';
import { ReminderHandover } from './tasks/transfer/reminder-handover';
import type { Trigger } from './triggers/trigger';

export interface Engine extends Services {
  readonly execute: Execute;
  /** For each start of a front; see `dsh/bridge/choice.ts`. */
  keepBridge(willAsk: boolean): Promise<boolean>;
  stop(): Promise<void>;
}

export interface EngineOptions {
  home: string;
  env: NodeJS.ProcessEnv;
  createLink?: (foundation: Foundation) => HostLink;
}

/** How long a call to DSH that is under way may hold up quitting. */
const STOP_PATIENCE_MS = 3 * SECOND;

/** Wires the engine and starts its clock. Throws a refusal if the data folder cannot be used. */
export async function startEngine({
  home,
  env,
  createLink = createHostLink,
}: EngineOptions): Promise<Engine> {
  const stores = openStores(home);
  const { events, notices, log } = stores;
  const link = createLink({ ...stores, env });
  try {
    const alarm = new Alarm();
    const jobs = new JobQueue(stores, alarm, (error) => error instanceof HostGone);
    const cursors = new Cursors(stores);
    const runner = new Runner(stores, cursors, link, alarm);
    const scheduler = new Scheduler(stores, cursors, runner, alarm, runner.expect.bind(runner));
    const triggers = Object.values<Trigger>({
      schedule: scheduler,
      reboot: boot(stores, cursors, runner),
      'after-task': chain(stores, cursors, runner),
    } satisfies Record<'schedule' | EventKind, Trigger>);
    const history = new History(stores, cursors, runner);
    const receipts = new Receipts(stores);
    const lookAhead = jobs.every('looking ahead', 10 * MINUTE, (now) => lookOut(engine, now));
    const purge = jobs.every('deleting records', DAY, () => history.purge());
    jobs.every('pruning records', DAY, async (now) => {
      await history.prune(now);
      receipts.prune(now);
    });
    let stopping: Promise<void> | null = null;

    const tick = (): void => {
      const now = Date.now();
      try {
        scheduler.tick(now);
      } catch (error) {
        log.error('claiming occurrences', error);
        alarm.set('tasks', now + AFTER_FAULT_MS);
      }
      runner.dispatch();
      jobs.tick();
    };

    const stop = async (): Promise<void> => {
      alarm.close();
      await Promise.race([
        runner.close(),
        new Promise((resolve) => setTimeout(resolve, STOP_PATIENCE_MS).unref()),
      ]);
      jobs.close();
      await link.close();
      try {
        scheduler.absences.stopped(Date.now());
      } catch (error) {
        log.error('noting the stop', error);
      }
      events.removeAllListeners();
      stores.close();
    };

    const execute: Execute = (...request) =>
      stopping
        ? Promise.resolve({
            ok: false,
            receipt: 'rejected',
            problem: new Refusal('unavailable', refusals.stopping).problem,
          })
        : executeCommand(...request);
    const engine: Engine = {
      ...stores,
      env,
      link,
      jobs,
      cursors,
      scheduler,
      runner,
      history,
      handover: new ReminderHandover(stores, link),
      gateway: null,
      execute,
      call: callThrough(execute),
      keepBridge: async (willAsk) =>
        (await import('./dsh/bridge/choice')).keepBridge(engine, willAsk),
      tick: () => alarm.ring(),
      stop: () => (stopping ??= stop()),
    };
    runner.extensions = [
      ...triggers.flatMap(({ extension }) => extension ?? []),
      ...createExtensions(engine),
    ];
    const executeCommand = createExecute(engine, receipts);

    events.on('run', () => clearFault(stores));
    events.on('tasks-saved', (ids) => {
      for (const id of ids) notices.clear(blockedNoticeId(id));
      alarm.ring();
    });
    events.on('host', () => {
      events.touch('overview');
      alarm.ring();
      if (!link.host) return;
      void runner.tidy();
      lookAhead();
    });

    for (const trigger of triggers) trigger.start?.(Date.now());
    // A moment later, so that whoever started the engine is listening when it catches up.
    setImmediate(() => {
      if (stopping) return;
      purge();
      alarm.start(tick);
    });
    return engine;
  } catch (error) {
    await link.close();
    stores.close();
    throw storageRefusal(error, home) ?? error;
  }
}
