import './tasks.css';
import type { ReactNode } from 'react';
import { same } from '../../shared/same';
import { isSet, OPTION_NAMES, OPTIONS } from '../../shared/task';
import type { OptionName, Target, TaskContent } from '../../shared/task';
import { leaderOf } from '../../shared/task/events';
import { fieldsOf, wordsFor } from '../../shared/task/fields';
import { SECOND } from '../../shared/time';
import { useOverview } from '../state/store';
import { useFormat } from '../state/use-format';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Badge } from '../ui/badge';
import { Fact } from '../ui/pane';
import { fieldNames, valueWords as words } from './messages';
import { useRuleSentence } from './rule-sentence';

function TargetWords({ target }: { target: Target }): ReactNode {
  const t = useText();
  const format = useFormat();
  const id = target.kind === 'existing' ? target.conversationId : null;
  const conversation = useQuery('host.conversation', id ? { id } : null).data;
  const limits = (['runs', 'days', 'tokens'] as const).flatMap((unit) => {
    const limit = target.kind === 'rolling' && target.renewAfter[unit];
    return limit ? `${format.number(limit)} ${t(words.renewUnits[unit])}` : [];
  });
  return (
    <>
      {t(words.targets[target.kind])}
      {limits.length > 0 && ` · ${t(words.renewed)} ${limits.join(' / ')}`}
      {'workspace' in target && <p className="mono muted">{target.workspace}</p>}
      {id && (
        <p className="muted">
          {conversation?.title ?? id}
          {conversation?.permission && ` · ${conversation.permission}`}
        </p>
      )}
    </>
  );
}

function RuleWords({ rule }: Pick<TaskContent, 'rule'>): ReactNode {
  const id = leaderOf(rule);
  const source = useQuery('tasks.get', id ? { id } : null).data;
  return useRuleSentence(rule, source?.name);
}

function OptionWords({ name, task }: { name: OptionName; task: TaskContent }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { channels } = useOverview().settings;
  if (name === 'permission' && task.target.kind === 'existing')
    return <span data-risky>{t(words.conversationPermission)}</span>;
  const [value, ...parts] = wordsFor(name, task, {
    say: t,
    number: format.number,
    seconds: (seconds) => format.span(seconds * SECOND),
    channel: (id) => channels.find((each) => each.id === id)?.name ?? id,
  });
  const power = isSet(task, name) ? OPTIONS[name].power : null;
  return (
    <>
      {power === 'command' ? (
        <>
          <pre className="verbatim">{value}</pre>
          {!fieldsOf(name)[0]?.confined && <p data-risky>{t(words.unconfined)}</p>}
        </>
      ) : (
        <span data-risky={power ?? undefined}>{value}</span>
      )}
      {parts.length > 0 && <p className="muted">{parts.join(' · ')}</p>}
    </>
  );
}

type Field = keyof TaskContent;
const FIELDS: Field[] = ['name', 'rule', 'target', ...OPTION_NAMES, 'prompt'];
const isOption = (field: Field): field is OptionName => field in OPTIONS;

function Words({ field, task }: { field: Field; task: TaskContent }): ReactNode {
  if (field === 'name') return task.name;
  if (field === 'rule') return <RuleWords rule={task.rule} />;
  if (field === 'target') return <TargetWords target={task.target} />;
  if (field === 'prompt') return <p className="verbatim">{task.prompt}</p>;
  return <OptionWords name={field} task={task} />;
}

function isRemarkable(field: Field, task: TaskContent): boolean {
  if (field === 'permission') return task.target.kind !== 'notification';
  return isOption(field) ? isSet(task, field) : field !== 'name';
}

/** A task in full, but for options at their defaults. With `before`, what differs is marked. */
export function TaskFacts({
  task,
  before,
}: {
  task: TaskContent;
  before?: TaskContent;
}): ReactNode {
  const t = useText();
  return (
    <dl className="facts task-facts">
      {FIELDS.map((field) => {
        const changed = before && !same(before[field], task[field]);
        if (!changed && !isRemarkable(field, task)) return null;
        return (
          <Fact key={field} label={t(isOption(field) ? OPTIONS[field].label : fieldNames[field])}>
            {changed && <Badge tone="accent">{t(words.changed)}</Badge>}
            <Words field={field} task={task} />
            {changed && (
              <div className="before">
                {t(words.before)} <Words field={field} task={before} />
              </div>
            )}
          </Fact>
        );
      })}
    </dl>
  );
}
