import { text, verbatim, type Text } from '../text';
import type { EventRule, Rule, RuleInput } from './rule';
import { readGlob, readRef } from './watched';

// Apart from the schemas, so that the command line can read and show a rule without zod.

export type EventKind = EventRule['kind'];

export interface EventEntry<Event = EventRule> {
  /** The editor's name for it, and what its form starts with. */
  label: Text;
  blank: Event;
  /** The words that `--when` takes, as a regular expression, and the way back to them. */
  form: string;
  /** Its groups are names, in which a full-width character or a double space counts. */
  exact?: true;
  read(...groups: string[]): Event;
  /** Refuses it or gives its stored form, where its schema does not. */
  check?(rule: Event): Event;
  /** It watches the task's workspace, so the task must have one. */
  watchesWorkspace?: true;
  write(rule: Event): string;
  sentence(rule: Event, leaderName?: string | null): Text;
  /** Why an agent must ask the user to set it. Null if it need not. */
  consent: 'chained' | 'fetches' | null;
}

export const EVENTS: { [Kind in EventKind]: EventEntry<Extract<EventRule, { kind: Kind }>> } = {
  manual: {
    label: text('Only when asked', '仅手动'),
    blank: { kind: 'manual' },
    form: '@?manual(?:ly| only)?|on demand|手动',
    read: () => ({ kind: 'manual' }),
    write: () => 'manual',
    sentence: () => text('Only when asked, or by its hook', '仅在手动或通过钩子触发时运行'),
    consent: null,
  },
  files: {
    label: text('When files change', '文件变化时'),
    blank: { kind: 'files', glob: 'inbox/**' },
    form: String.raw`on\s+files?(?:\s+(.{1,1000}))?`,
    exact: true,
    read: (glob) => ({ kind: 'files', glob }),
    check: (rule) => ({ ...rule, glob: readGlob(rule.glob) }),
    watchesWorkspace: true,
    write: ({ glob }) => `on files ${glob}`,
    sentence: ({ glob }) =>
      text(`When ${glob} gains or changes a file`, `每当 ${glob} 有文件新增或修改时`),
    consent: null,
  },
  commit: {
    label: text('On a commit', '有新提交时'),
    blank: { kind: 'commit', ref: 'HEAD' },
    form: String.raw`on\s+commits?(?:\s+(?:(?:to|on)\s+)?(.{1,250}))?`,
    exact: true,
    read: (ref) => ({ kind: 'commit', ref: ref || 'HEAD' }),
    check: (rule) => ({ ...rule, ref: readRef(rule.ref) }),
    watchesWorkspace: true,
    write: ({ ref }) => `on commit ${ref}`,
    sentence: ({ ref }) => text(`When ${ref} moves to another commit`, `每当 ${ref} 有新提交时`),
    consent: 'fetches',
  },
  reboot: {
    label: text('When the computer starts', '开机时'),
    blank: { kind: 'reboot' },
    form: '@?reboot|(?:at|on) (?:re)?boot|(?:at|on) start-?up|(?:每次)?开机[时后]?',
    read: () => ({ kind: 'reboot' }),
    write: () => '@reboot',
    sentence: () => text('Once each time the computer starts', '每次开机后运行一次'),
    consent: null,
  },
  'after-task': {
    label: text('After another task', '另一个任务之后'),
    blank: { kind: 'after-task', taskId: '', on: 'done' },
    form: String.raw`after (?!(?:\d+|an?|half an?) (?:minute|min|hour|day|week)s?$)(?:task )?["“]?(.{1,200}?)["”]?(?: succeeds|( fails)|( ends))?`,
    read: (taskId, fails, ends) => ({
      kind: 'after-task',
      taskId,
      on: fails ? 'failed' : ends ? 'any' : 'done',
    }),
    write: ({ taskId, on }) => `after ${taskId}${{ done: '', failed: ' fails', any: ' ends' }[on]}`,
    sentence({ on }, leaderName) {
      const { en, zh } = leaderName
        ? verbatim(`“${leaderName}”`)
        : text('another task', '另一个任务');
      return {
        done: text(`After ${en} succeeds`, `每当${zh}成功完成后`),
        failed: text(`After ${en} fails`, `每当${zh}失败后`),
        any: text(`After ${en} ends, however it ends`, `每当${zh}结束后，无论结果如何`),
      }[on];
    },
    consent: 'chained',
  },
};

export const entryOf = ({ kind }: EventRule): EventEntry => EVENTS[kind];

export const isEventKind = (kind: string): kind is EventKind => kind in EVENTS;
export const isEvent = (rule: RuleInput): rule is EventRule => isEventKind(rule.kind);

type Single = EventRule | { kind: 'once' | 'delay' };
export const repeats = <Any extends RuleInput>(rule: Any): rule is Exclude<Any, Single> =>
  !isEvent(rule) && rule.kind !== 'once' && rule.kind !== 'delay';

/** The id of the task that a rule follows. */
export const leaderOf = (rule: Rule | undefined): string | null =>
  rule?.kind === 'after-task' ? rule.taskId : null;
