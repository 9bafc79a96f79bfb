import { workspaceOf, type Task, type TaskContent } from '../../../../shared/task';
import type { Text } from '../../../../shared/text';
import { MINUTE } from '../../../../shared/time';
import type { RunExtension } from '../../runs/extension';
import type { Trigger } from '../trigger';
import { Footprints } from './footprints';
import { watchWords } from './messages';
import { forgetSeen, storeSeen } from './seen';
import type { Subject, Watch, WatchParts } from './watch';

interface Wanted extends Pick<Subject, 'key' | 'workspace' | 'pattern'> {
  kind: 'files' | 'commit';
}

interface Entry {
  key: string;
  abort: AbortController;
  watch?: Watch;
  trouble?: { text: Text; since: number };
}

const PASSING_TROUBLE_MS = 15 * MINUTE;
const noticeIdOf = (taskId: string): string => `watch:${taskId}`;

function wantedBy({ rule, target }: Pick<TaskContent, 'rule' | 'target'>): Wanted | null {
  if (rule.kind !== 'files' && rule.kind !== 'commit') return null;
  const pattern = rule.kind === 'files' ? rule.glob : rule.ref;
  const workspace = workspaceOf(target) ?? '';
  return {
    kind: rule.kind,
    pattern,
    workspace,
    key: JSON.stringify([rule.kind, workspace, pattern]),
  };
}

function newRefIn(content: TaskContent, previous?: TaskContent): Wanted | null {
  const wanted = wantedBy(content);
  const isKept = previous && wantedBy(previous)?.key === wanted?.key;
  return wanted?.kind === 'commit' && !isKept ? wanted : null;
}

/** Keeps a watch for each task that waits for files or commits. With none, it loads nothing. */
export class Watches implements Trigger {
  readonly extension: RunExtension;
  readonly #footprints: Footprints;
  readonly #entries = new Map<string, Entry>();
  /** Where refs stood when their rules were checked, so that a commit a moment later counts. */
  readonly #checkedTips = new Map<string, string | null>();

  constructor(private readonly parts: WatchParts) {
    this.#footprints = new Footprints(parts);
    this.extension = this.#footprints.extension((task) => wantedBy(task) !== null);
  }

  start(): void {
    const { tasks, events, ledger } = this.parts;
    for (const task of tasks.all()) if (wantedBy(task)) this.#follow(task.id);
    events.on('tasks-saved', (ids) => ids.forEach((id) => this.#follow(id)));
    events.on('task-removed', (id) => forgetSeen(ledger, id));
    // A run's end lets go of what waited for it, and can end the task.
    events.on('run', (run) => run.finishedAt && this.#follow(run.taskId));
  }

  stop(): void {
    for (const { abort } of this.#entries.values()) abort.abort();
  }

  troubleOf(taskId: string): Text | null {
    return this.#entries.get(taskId)?.trouble?.text ?? null;
  }

  /** Refuses a rule that names what its workspace does not have. It may fetch. */
  async check(content: TaskContent, previous?: TaskContent): Promise<void> {
    const wanted = newRefIn(content, previous);
    if (!wanted) return;
    const { checkedTip } = await import('./ref');
    this.#checkedTips.set(wanted.key, await checkedTip(this.parts, wanted));
  }

  /** As much of `check` as reaches no server, for what the user has only asked to see. */
  async checkOffline(content: TaskContent, previous?: TaskContent): Promise<void> {
    const wanted = newRefIn(content, previous);
    if (wanted) await (await import('./ref')).checkRef(this.parts.env, wanted);
  }

  #follow(taskId: string): void {
    const { parts } = this;
    const task = parts.tasks.get(taskId);
    const wanted = task && wantedBy(task) && parts.isListening(task) ? wantedBy(task) : null;
    const before = this.#entries.get(taskId);
    if (before?.key === wanted?.key) return before?.watch?.look();
    if (before) {
      before.abort.abort();
      this.#entries.delete(taskId);
      parts.notices.clear(noticeIdOf(taskId));
      forgetSeen(parts.ledger, taskId);
    }
    if (task && wanted)
      this.#open(task, wanted).catch((error: unknown) => parts.log.error('watching', error));
  }

  async #open(task: Task, { kind, ...wanted }: Wanted): Promise<void> {
    const { parts } = this;
    const entry: Entry = { key: wanted.key, abort: new AbortController() };
    const current = (): Task => parts.tasks.get(task.id) ?? task;
    const subject: Subject = {
      ...wanted,
      parts,
      footprints: this.#footprints,
      taskId: task.id,
      signal: entry.abort.signal,
      start(input, since) {
        // What came before a restore may have had its run, and a run that was due then is checked.
        const dueAt = since < (parts.provenance.restored?.at ?? -Infinity) ? since : undefined;
        parts.openRuns.start(current(), { trigger: kind, input, dueAt });
      },
      troubled: (...trouble) => this.#troubled(entry, current(), ...trouble),
    };
    this.#entries.set(task.id, entry);
    const tip = this.#checkedTips.get(wanted.key);
    this.#checkedTips.delete(wanted.key);
    if (tip !== undefined) storeSeen(subject, { tip, toldTip: tip });
    // What is older than the ledger may have had its run.
    const since = Math.max(Date.parse(task.updatedAt), parts.provenance.beganAt);
    const module = await (kind === 'files' ? import('./files') : import('./commits'));
    if (subject.signal.aborted) return;
    entry.watch =
      'FileWatch' in module
        ? new module.FileWatch(subject, since)
        : new module.CommitWatch(subject);
  }

  #troubled(entry: Entry, task: Task, text: Text | null, passes = false): void {
    const { notices, events } = this.parts;
    if (entry.abort.signal.aborted) return;
    if (text?.en !== entry.trouble?.text.en) events.touch('tasks');
    const since = entry.trouble?.since ?? performance.now();
    entry.trouble = text ? { text, since } : undefined;
    const id = noticeIdOf(task.id);
    if (!text) return notices.clear(id);
    if (passes && performance.now() - since < PASSING_TROUBLE_MS) return;
    const title = watchWords.troubleTitle(task.name);
    notices.raise({ id, kind: 'task-blocked', title, body: text, taskId: task.id });
  }
}
