import type { Call } from '../../shared/commands';
import type { Task } from '../../shared/task';
import type { EventKind } from '../../shared/task/events';
import { DAY, MINUTE, SECOND } from '../../shared/time';
import { createCommands, type Execute } from './commands/execute';
import { Receipts } from './commands/receipts';
import { usersDshHome } from './dsh/home';
import { HostGone } from './dsh/host';
import { refreshTools } from './dsh/integrations/tools';
import type { HostLink } from './dsh/link';
import { createHostLink, type LinkParts } from './dsh/link/host-link';
import { ModelPins } from './dsh/model-pins';
import { Availability } from './runs/availability';
import { Leftovers } from './runs/leftovers';
import { OpenRuns } from './runs/open-runs';
import { History } from './tasks/history';
import { createFeatures } from './features';
import { watchReleases } from './features/releases/watch';
import { AFTER_FAULT_MS, Runner } from './runs/runner';
import { Alarm } from './jobs/alarm';
import { JobQueue } from './jobs/queue';
import { Cursors } from './store/cursors';
import { blockedNoticeId, lookOut } from './tasks/early-warnings';
import { boot } from './triggers/boot/boot';
import { chain } from './triggers/chain/chain';
import { Scheduler } from './triggers/clock/scheduler';
import { Hooks } from './triggers/hook/hooks';
import { runInput } from './triggers/input';
import { clearFault } from './store/faults';
import type { KeySources } from './store/sealing/data-keys';
import { watchSecrets } from './store/sealing/watch';
import { storageRefusal } from './store/storage-errors';
import { openStores, type Stores } from './store/stores';
import { TaskChanges } from './tasks/changes';
import { Drafts } from './tasks/drafts';
import { Consent } from './tasks/proposals';
import { defineReindexing } from './tasks/reindex';
import { TaskViews } from './tasks/views';
import { ReminderHandover } from './tasks/transfer/reminder-handover';
import type { Trigger } from './triggers/trigger';
import { Watches } from './triggers/watch/watches';

/** A front picks what it uses of this. Only tests use the runner, the clock and the like. */
export interface Engine extends Stores {
  readonly link: HostLink;
  readonly jobs: JobQueue;
  readonly openRuns: OpenRuns;
  readonly scheduler: Scheduler;
  readonly history: History;
  readonly consent: Consent;
  readonly hooks: Hooks;
  readonly execute: Execute;
  readonly call: Call;
  /** Claims what is due and lets waiting runs go, now. */
  readonly tick: () => void;
  /** Points DSH's entry for the agent tools at the gateway's address. */
  refreshTools(): Promise<void>;
  /** For each start of a front; see `dsh/bridge/choice.ts`. */
  keepBridge(willAsk: boolean): Promise<boolean>;
  stop(): Promise<void>;
}

export interface EngineOptions {
  home: string;
  env: NodeJS.ProcessEnv;
  /** What seals the secrets. Without it, none can be stored. */
  keys?: KeySources;
  /** Which proxy the system has for an address, in the words of a PAC file. */
  systemProxy?: (url: string) => Promise<string>;
  createLink?: (parts: LinkParts) => HostLink;
}

/** How long a call to DSH that is under way may hold up quitting. */
const STOP_PATIENCE_MS = 3 * SECOND;

/** Wires the engine and starts its clock. Throws a refusal if the data folder cannot be used. */
export async function startEngine({
  home,
  env,
  keys,
  systemProxy,
  createLink = createHostLink,
}: EngineOptions): Promise<Engine> {
  const stores = openStores(home, keys);
  const { tasks, settings, ledger, events, notices, proposals, log } = stores;
  const link = createLink({ ...stores, env });
  try {
    const alarm = new Alarm();
    const jobs = new JobQueue(stores, alarm, (error) => error instanceof HostGone);
    const cursors = new Cursors(stores);
    const openRuns = new OpenRuns(stores);
    const availability = new Availability(events, () => [home, usersDshHome({ env, ledger })]);
    const leftovers = new Leftovers(jobs, link);
    const pins = new ModelPins(ledger, notices);
    const scheduler = new Scheduler(stores, cursors, openRuns, alarm, (...soon) =>
      runner.expect(...soon),
    );
    const isListening = (task: Task): boolean =>
      ['active', 'paused'].includes(views.standing(task).status);
    const hooks = new Hooks({ ...stores, openRuns, isListening });
    const watches: Watches = new Watches({ ...stores, env, openRuns, isListening });
    const byKind = {
      schedule: scheduler,
      manual: { extension: runInput(stores) },
      files: watches,
      commit: watches,
      reboot: boot(stores, cursors, openRuns),
      'after-task': chain({ ...stores, cursors, openRuns }),
    } satisfies Record<'schedule' | EventKind, Trigger>;
    const triggers = [...new Set<Trigger>(Object.values(byKind))];
    const features = createFeatures({ ...stores, env, systemProxy, link, jobs, cursors, openRuns });
    const { worktrees, pullRequests, channels } = features;
    const extensions = [
      ...triggers.flatMap(({ extension }) => extension ?? []),
      ...features.extensions,
    ];
    const runner: Runner = new Runner({
      ...stores,
      cursors,
      openRuns,
      availability,
      leftovers,
      pins,
      link,
      alarm,
      extensions,
    });
    /** Undoes in DSH what a crash left there. */
    const tidy = async (): Promise<void> => {
      if (link.host) await Promise.allSettled([pins.restore(link.host), leftovers.sweep()]);
    };
    const history = new History(stores, cursors, openRuns, runner, jobs);
    defineReindexing(jobs, ledger);
    const receipts = new Receipts(stores);
    const handover = new ReminderHandover(stores, link, jobs);
    const ring = (): void => alarm.ring();
    const drafts = new Drafts({ tasks, settings, link, availability, worktrees });
    const views = new TaskViews({ ...stores, cursors, openRuns, availability, link, watches });
    const changes = new TaskChanges({
      tasks,
      notices,
      log,
      drafts,
      views,
      cursors,
      openRuns,
      scheduler,
      watches,
      history,
      handover,
    });
    const consent = new Consent({ tasks, proposals, notices, events, changes });
    const lookAhead = jobs.every('looking ahead', 10 * MINUTE, (now) =>
      lookOut({ tasks, settings, notices, cursors, availability, link }, now),
    );
    jobs.every('pruning records', DAY, async (now) => {
      await history.prune(now);
      receipts.prune(now);
      hooks.prune(now);
    });
    const stopping = new AbortController();
    let stopped: Promise<void> | undefined;

    const tick = (): void => {
      const now = Date.now();
      try {
        scheduler.tick(now);
      } catch (error) {
        log.error('claiming occurrences', error);
        alarm.set('tasks', now + AFTER_FAULT_MS);
      }
      void runner.dispatch();
      jobs.tick();
    };

    const stop = async (): Promise<void> => {
      stopping.abort();
      for (const trigger of triggers) trigger.stop?.();
      alarm.close();
      await Promise.race([
        runner.close().then(tidy),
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

    const parts = {
      ...stores,
      env,
      link,
      jobs,
      cursors,
      scheduler,
      runner,
      openRuns,
      availability,
      history,
      consent,
      hooks,
      watches,
      tick: ring,
    };
    const engine: Engine = {
      ...parts,
      ...createCommands({
        ...parts,
        drafts,
        views,
        changes,
        receipts,
        worktrees,
        pullRequests,
        channels,
        stopping: stopping.signal,
      }),
      refreshTools: () => refreshTools(parts),
      keepBridge: async (willAsk) =>
        (await import('./dsh/bridge/choice')).keepBridge(parts, willAsk),
      stop: () => (stopped ??= stop()),
    };

    events.on('run', () => clearFault(stores));
    events.on('tasks-saved', (ids) => {
      for (const id of ids) notices.clear(blockedNoticeId(id));
      alarm.ring();
    });
    events.on('host', () => {
      events.touch('overview');
      alarm.ring();
      if (!link.host) return;
      void tidy();
      lookAhead();
    });

    watchSecrets(stores, stopping.signal);
    watchReleases({ ...stores, env, systemProxy, jobs }, stopping.signal);
    for (const trigger of triggers) trigger.start?.(Date.now());
    // A moment later, so that whoever started the engine is listening when it catches up.
    setImmediate(() => {
      if (stopping.signal.aborted) return;
      // First, so that no run of a deleted task is sent. The queue reports a fault.
      history.purge().catch(() => {});
      alarm.start(tick);
    });
    return engine;
  } catch (error) {
    await link.close();
    stores.close();
    throw storageRefusal(error, home) ?? error;
  }
}
